import { blankExtents } from '../syntax/nodes.js';
import {
  type FileInTree,
  getFirstSegment,
  type Import,
  isUnderAny,
  type SourceFile,
  type SourceLanguage,
  toSlashedName,
} from './language.js';
import {
  BLOCK_COMMENT,
  getMatchExtent,
  LINE_COMMENT,
  type LiteralTable,
  lex,
  listHiddenNames,
} from './lexer.js';
import { isInvoked, Uses } from './uses.js';

const IMPORT =
  /(?<![\w.`])import[ \t]+(?:(typealias|struct|class|enum|protocol|let|var|func)[ \t]+)?(\w+(?:\.\w+){0,30})\b(?![ \t]*:)/g;

// Well-known packages whose modules follow no convention.
const MODULES: Record<string, string> = {
  'firebase-ios-sdk': 'firebase*',
  'swift-log': 'logging',
  'swift-nio': 'nio niocore nioposix niohttp1 nioembedded nioconcurrencyhelpers niowebsocket',
  'swift-collections': 'collections dequemodule orderedcollections',
  'lottie-ios': 'lottie',
  'sentry-cocoa': 'sentry',
  rxswift: 'rxcocoa rxrelay',
};

// The toolchain's modules, and the commonest of Apple's frameworks.
const STANDARD = `Swift Foundation FoundationEssentials FoundationNetworking FoundationXML Dispatch
  Darwin Glibc Musl Bionic WASILibc WinSDK Android CRT ucrt os OSLog
  ObjectiveC Observation Synchronization Distributed
  RegexBuilder System PackageDescription PackagePlugin CompilerPluginSupport XCTest Testing simd
  Accelerate Accessibility ActivityKit AdSupport AppIntents AppKit AppTrackingTransparency ARKit
  AudioToolbox AuthenticationServices AVFAudio AVFoundation AVKit BackgroundTasks CallKit Carbon
  CarPlay CFNetwork CloudKit Cocoa Combine CommonCrypto Compression Contacts ContactsUI
  CoreAudio CoreBluetooth CoreData CoreFoundation CoreGraphics CoreHaptics CoreImage CoreLocation
  CoreMedia CoreML CoreMotion CoreNFC CoreServices CoreSpotlight CoreTelephony CoreText
  CoreTransferable CoreVideo CryptoKit DeviceCheck EventKit FileProvider GameController GameKit
  HealthKit HomeKit ImageIO Intents IOKit JavaScriptCore LinkPresentation LocalAuthentication MapKit
  MediaPlayer MessageUI Metal MetalKit MetricKit MobileCoreServices NaturalLanguage Network
  NetworkExtension PassKit PDFKit PencilKit Photos PhotosUI PushKit QuartzCore QuickLook RealityKit
  SafariServices SceneKit Security ServiceManagement Speech SpriteKit SQLite3 StoreKit SwiftData
  SwiftUI SystemConfiguration TipKit UIKit UniformTypeIdentifiers UserNotifications Vision VisionKit
  WatchConnectivity WatchKit WebKit WidgetKit`;

const LITERALS: LiteralTable = {
  openings: [
    LINE_COMMENT,
    [/\/\*/, { ...BLOCK_COMMENT, nest: '/\\*' }],
    [/#{1,9}\//, (opening) => ({ end: `/${opening.slice(0, -1)}`, skip: '\\\\[^]' })],
    [/`[^`\n]{1,500}`/, {}],
    [
      /#{0,9}"(?:""(?=[ \t]*$))?/,
      (opening) => {
        const hashes = opening.replaceAll('"', '');
        const quotes = opening.replaceAll('#', '');
        const end = quotes + hashes + (quotes === '"' ? '|$' : '');
        return { end, skip: `\\\\${hashes}[^]`, hole: `\\\\${hashes}\\(` };
      },
    ],
  ],
};

export const swift: SourceLanguage = {
  files: /\.swift$/,
  interpreters: ['swift'],
  pack: null,
  importSites: null,
  imports: readSwiftImports,
  code: ({ text }) => lex(text, LITERALS).uncommented,
  omittedInImports: { extension: null, index: null },
  toSlashed: toSlashedName,
  ownRoot: null,
  listModules: guessSwiftModules,
  isPackage: isSwiftPackage,
  nickname: null,
};

function readSwiftImports({ path, text }: SourceFile): Import[] {
  const lexed = lex(text, LITERALS);
  const matches = [...lexed.code.matchAll(IMPORT)];
  const uses = new Uses(() => ({ code: blankExtents(lexed.code, matches.map(getMatchExtent)) }));
  const root = /^(.*?)\b(?:Sources|Tests)\//.exec(path)?.[1] ?? '';
  const declared = matches.map(({ 0: statement, 1: kind, 2: dotted = '', index }): Import => {
    const name = toSlashedName(dotted);
    const base = { names: [name], paths: [`${root}Sources/${name}`] };
    const listUses = (): Import[] => [
      ...uses.findByName(dotted.replace(/.*\./, ''), base),
      ...(kind
        ? []
        : uses.findByWildcard(
            base,
            [],
            (chain, code) => /^[A-Z]/.test(chain.head) || isInvoked(chain, code),
          )),
    ];
    const builtin = isUnderAny(name, STANDARD);
    return { start: index, statement, ...base, members: kind ? 1 : 0, builtin, uses: listUses };
  });
  return [...declared, ...listHiddenNames(text, lexed)];
}

/**
 * By convention, a package's module is its repository's name without `swift` and without hyphens.
 */
function guessSwiftModules(given: string): string[] {
  if (/^@|:(?!\/)/.test(given)) return [];
  const name = given.replace(/(?:\.git)?\/?$/, '').replace(/.*\//, '');
  const known = Object.hasOwn(MODULES, name) ? (MODULES[name]?.split(' ') ?? []) : [];
  const stem = name.replace(/^swift-|\.swift$/, '');
  return [...[name, stem].map((candidate) => candidate.replaceAll('-', '')), ...known];
}

/** A module is one of the repository's own targets if a folder or an Xcode project has its name. */
async function isSwiftPackage({ names }: Import, { tree }: FileInTree): Promise<boolean> {
  const module = getFirstSegment(names[0]);
  // Apple's Charts has the name of an older package, which a rule may well mean.
  if (module === 'Charts') return false;
  const isOwn = (path: string): boolean =>
    `/${path}/`.includes(`/${module}/`) && !/(?:^|\/)(?:Pods|Carthage|\.build)\//.test(path);
  return !(await tree.paths()).some((path) => isOwn(path.replace('.xcodeproj/', '/')));
}
