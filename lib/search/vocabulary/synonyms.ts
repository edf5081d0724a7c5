/**
 * Each line lists words that developers use for much the same thing. A word may be on several
 * lines.
 */
export const SYNONYMS = `
abstraction, interface, contract, facade
access, permission, privilege, authorization, role, rights
account, user, profile, identity
ai, llm, gpt, chatbot, assistant
alert, alarm, notification, paging
allowlist, whitelist
analytics, tracking, telemetry, usage data
annotation, decorator, attribute
api, endpoint, interface
archive, zip, tarball, compress
argument, parameter, option, flag
assert, expect, matcher, verify
async, background, non blocking, concurrent
attachment, upload, file
audit, history, trail
authentication, login, log in, sign in, signin, sso, oauth, credential
automatic, automated, auto
backend, server, server side
backup, snapshot, restore, recovery
batch, bulk
billing, payment, invoice, subscription, checkout
blocklist, blacklist, denylist
bold, italic, emphasis, emphasize, highlight
brace, bracket, parenthesis
breaking change, backward compatibility, incompatible
browser, webview, web
bug, defect, issue, fault
build, compile, bundle
bullet, list item, list marker
cache, memoize, redis, memcached
call, invoke, execute, run
callback, hook, listener, handler, filter, interceptor, middleware
category, group, classify, tag, label
certificate, tls, ssl, https
change, modify, edit, update, alter, mutate
changelog, release notes
chart, graph, plot, diagram, visualization
chat, conversation, message
choose, select, pick
ci, pipeline, github actions, jenkins, build server
cli, terminal, console, shell
client, consumer, caller
cloud, aws, azure, gcp, hosting
code style, formatter, formatting, lint, indentation, coding convention
color, theme, palette, dark mode
combine, merge, join, consolidate, unify
component, module, widget
concurrency, parallel, thread
configuration, setting, preference, option
connector, adapter, driver, integration, client
container, docker, pod, image
convention, standard, guideline, policy, rule
convert, transform, map, translate
copy, clone, duplicate, replicate
cost, price, budget, expense
create, add, generate, make
cron, schedule, periodic, timer, recurring
css, stylesheet, styling, sass
dash, hyphen
database, datastore, sql, postgres, mysql, storage
database, persist, store
date, time, timestamp, datetime
default, fallback
delete, remove, drop, purge, erase
delimiter, separator
dependency, library, package, third party
deploy, release, ship, rollout, publish
deprecate, obsolete, retire, sunset, legacy
detect, discover, recognize, identify
dialog, modal, popup, window
disk, volume, drive, storage
display, show, render, view, present
dns, domain, hostname
documentation, manual, guide, readme, handbook
download, fetch, retrieve, pull
email, mail, smtp
embed, inline
embedding, vector, similarity
encoding, charset, utf8, unicode
encrypt, cipher, cryptography
entity, model, record
error, exception, failure, crash, fault
escape, sanitize, encode
event, message, signal, notification
experimental, preview, beta, unstable
expire, ttl, retention, timeout
external, outside, third party, remote
fast, speed, performance, latency, slow
feature flag, feature toggle, feature gate, toggle
field, property, attribute, column
filename, file name, naming
firewall, security group, network policy, ingress
folder, directory, subfolder, subdirectory
format, syntax, notation
framework, library, toolkit
frontend, client side, ui, web app
function, method, procedure
global, shared, central, singleton
heading, header, headline, title, caption
health check, probe, liveness, readiness, heartbeat
hierarchy, tree, nested
icon, symbol, glyph, logo
identifier, id, uuid, key
immutable, read only, readonly, frozen
import, load, ingest
inherit, subclass, extend, base class
install, setup, provision, bootstrap
instance, machine, server, host, vm, node
ip, cidr, subnet, network, address
job, task, worker
keyboard, shortcut, hotkey, keybinding
layout, structure, organize, arrangement
library, package, module, crate, gem
license, copyright, legal
limit, quota, cap, throttle, rate limit
link, url, hyperlink, reference
localization, translation, internationalization, locale, language, multilingual
lock, mutex, semaphore
log, logger, tracing, diagnostics
metadata, front matter, frontmatter
metric, monitoring, telemetry, observability, instrumentation
migrate, move, port, transition, switch
mobile, ios, android, phone
mock, stub, fake, test double
money, currency, amount, price
monitor, watch, observe
name, call, term, rename, terminology, wording
null, nil, nullable, nullness, optional
number, numeric, digit, sequence
old, legacy, outdated, stale
order, sort, rank, priority
package, artifact, distribution, installer, bundle
pagination, paging, cursor
parse, read, deserialize, decode
password, secret, credential, token, api key, sensitive
picture, image, photo, screenshot
placeholder, variable, template
plugin, extension, addon, add on
plural, singular, pluralization
privacy, gdpr, personal data, consent
proxy, gateway, load balancer, router
query, search, find, lookup, filter
queue, broker, message bus, event bus, kafka, rabbitmq, messaging
redirect, forward, route
refactor, restructure, reorganize, rewrite
replica, failover, redundancy, high availability
response, reply, result, answer, output
retry, backoff, resilience
review, approve, sign off
rollback, revert, undo
save, store, persist, keep
scale, autoscale, capacity
schema, data model, structure
secure, protect, safe, harden
security, vulnerability, attack, injection, exploit
send, emit, publish, dispatch, produce
serialize, marshal, encode
session, cookie
share, reuse, common
split, separate, divide, partition, segment
start, boot, launch, startup, initialize
status, state, lifecycle
stop, shutdown, terminate, cancel, abort
stream, incremental, chunk, realtime, real time
subscribe, consume, listen
summary, overview, abstract, digest
synchronize, replicate, mirror
table, grid, spreadsheet
template, boilerplate, scaffold, skeleton
tenant, organization, workspace, customer
test, spec, verify, check
ticket, issue, story
type, class, kind
upgrade, update, bump
validate, verify, check, confirm
vendor, provider, supplier
version, release, revision
workflow, process, pipeline, orchestration
`;
