import { type Browser, chromium, firefox } from 'playwright-core';
import { needs } from './needs.js';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const FIREFOX_PREFERENCES = {
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.region.update.enabled': false,
  'browser.region.network.url': '',
  // Playwright sees no navigation when Back restores a page from memory.
  'browser.sessionhistory.max_total_viewers': 0,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.dns.disabled': true,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
};

/** The headless Chromium that is on PATH, or with `SPEC_BROWSER=firefox` the Firefox. */
export function launchBrowser(): Promise<Browser> {
  // This channel drives an ordinary Firefox over WebDriver BiDi, in a scratch profile.
  // playwright-core is pinned, since from 1.65 it sends a command that Firefox 157 does not know.
  if (process.env.SPEC_BROWSER === 'firefox')
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: needs('firefox-esr', 'firefox'),
      firefoxUserPrefs: FIREFOX_PREFERENCES,
    });
  const executablePath = needs('chromium', 'chromium-browser', 'google-chrome');
  // Chromium does not start as root with its sandbox on.
  return chromium.launch({
    executablePath,
    args: QUIET,
    chromiumSandbox: process.getuid?.() !== 0,
  });
}
