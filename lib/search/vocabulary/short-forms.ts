/** Each line spells one thing in several ways. Inflections need no entry. */
export const SHORT_FORMS = `
2fa, mfa, two factor, multi factor
a11y, accessibility
acl, access control list
addr, address
admin, administrator
adr, decision record
ai, artificial intelligence
alb, application load balancer
algo, algorithm
ami, machine image
aot, ahead of time
api, application programming interface
app, application
arch, architecture
arg, argument
asg, autoscaling group, auto scaling group
ast, syntax tree
async, asynchronous
attr, attribute
auth, authn, authentication
auth, authz, authorization
auto, automatic
aws, amazon web services
az, availability zone
bg, background
bom, bill of materials
btn, button
ca, certificate authority
calc, calculate
cd, continuous delivery, continuous deployment
cdn, content delivery network
cert, certificate
char, character
charset, character set, character encoding
ci, continuous integration
cli, command line, commandline
cmd, command
col, column
config, conf, cfg, configuration
conn, connection
const, constant
cpp, c++
crd, custom resource definition
cred, credential
crypto, cryptography
csharp, c#
csp, content security policy
csrf, xsrf, cross site request forgery
csv, comma separated
ctor, constructor
ctx, context
custom, own, ourselves, bespoke, homegrown, in house, from scratch, handwritten, hand written, hand rolled, handcrafted, hand crafted, self made, self written, self built
db, database
ddd, domain driven design
dep, dependency
desc, description
dest, destination
dev, developer, development
di, dependency injection
dict, dictionary
dir, directory, folder
dlq, dead letter queue
dns, domain name system
doc, documentation
dotnet, net core
dr, disaster recovery
dsl, domain specific language
dto, data transfer object
dup, dupe, duplicate
e2e, end to end
elb, lb, load balancer
enum, enumeration
env, environment
eol, end of life
err, error
eval, evaluate
exec, execute
expr, expression
ext, extension
faq, frequently asked questions
fk, foreign key
fmt, format
fn, func, function
fs, filesystem, file system
fts, fulltext search, full text search
gc, garbage collection
gcp, google cloud
gen, generate
gh, github
gha, github actions
go, golang
gql, graphql
gui, ui, user interface
ha, high availability
hw, hardware
i18n, internationalization
iac, infrastructure as code
iam, identity and access management
id, identifier
ide, development environment
idp, identity provider
idx, index, indices
img, image
impl, implementation
info, information
infra, infrastructure
init, initialize
int, integer
ioc, inversion of control
jdk, java development kit
jit, just in time
js, javascript, ecmascript
jvm, java virtual machine
jwt, json web token
k8s, kube, kubernetes
kv, key value
l10n, localization
lang, language
lib, library
llm, language model
lts, long term support
max, maximum
md, markdown
mem, memory
mgmt, management
min, minimum
ml, machine learning
mongo, mongodb
monorepo, single repository
mq, message queue
msg, message
nav, navigation
nlp, natural language processing
node, nodejs
ns, namespace
num, number
o11y, observability
obj, object
oidc, openid connect
opa, open policy agent
ops, operations
org, organization
orm, object relational
os, operating system
oss, foss, open source
otel, opentelemetry
param, parameter
perf, performance
perm, permission
pg, psql, postgres, postgresql
pii, personal data, personally identifiable
pk, primary key
pkg, package
poc, proof of concept
pr, mr, pull request, merge request
pref, preference
prod, production
prop, property
proto, protobuf, protocol buffers
pubsub, publish subscribe
pwa, progressive web app
pwd, passwd, password
py, python
qa, quality assurance
rag, retrieval augmented generation
rbac, role based access
rdbms, relational database
ref, reference
regex, regexp, regular expression
repo, repository
req, request
resp, response
rpc, remote procedure call
rst, restructuredtext
saas, software as a service
sdk, development kit
semver, semantic versioning
sg, security group
sig, signature
sla, service level agreement
slo, service level objective
spa, single page application
spec, specification
src, source
sse, server sent events
ssg, static site generator
ssl, tls
sso, single sign on
ssr, server side rendering
stats, statistics
std, standard
stdlib, standard library
str, string
svc, service
sync, synchronize, synchronous
tdd, test driven
temp, tmp, temporary
tf, terraform
toc, table of contents
ts, typescript
ttl, time to live
tx, txn, transaction
tz, timezone, time zone
url, uri
util, utility
uuid, guid
ux, user experience
var, variable
vcs, scm, version control, source control
ver, version
vm, virtual machine
vpc, virtual private cloud
vpn, virtual private network
waf, web application firewall
wasm, webassembly
ws, websocket
xss, cross site scripting
yml, yaml
`;
