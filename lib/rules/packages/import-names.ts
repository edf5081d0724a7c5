import { wordsOf } from '../words.js';

// Well-known packages that are imported under another name. Keys are in normal form.
const PYTHON: Record<string, string> = {
  attrs: 'attr',
  beautifulsoup4: 'bs4',
  'django-cors-headers': 'corsheaders',
  'django-filter': 'django_filters',
  djangorestframework: 'rest_framework',
  dnspython: 'dns',
  'factory-boy': 'factory',
  gitpython: 'git',
  'google-api-python-client': 'googleapiclient',
  grpcio: 'grpc',
  'kafka-python': 'kafka',
  'mysql-connector-python': 'mysql.connector',
  mysqlclient: 'mysqldb',
  'opencv-python': 'cv2',
  'opencv-python-headless': 'cv2',
  pillow: 'pil',
  protobuf: 'google.protobuf',
  'psycopg2-binary': 'psycopg2',
  pycrypto: 'crypto',
  pycryptodome: 'crypto',
  pygithub: 'github',
  pyjwt: 'jwt',
  pymupdf: 'fitz',
  pyopenssl: 'openssl',
  pyserial: 'serial',
  pyyaml: 'yaml',
  pyzmq: 'zmq',
  'scikit-image': 'skimage',
  'scikit-learn': 'sklearn',
  setuptools: 'pkg_resources',
  'websocket-client': 'websocket',
};

const JAVA: Record<string, string> = {
  'commons-codec': 'org.apache.commons.codec',
  'commons-collections': 'org.apache.commons.collections',
  'commons-collections4': 'org.apache.commons.collections4',
  'commons-io': 'org.apache.commons.io',
  'commons-lang': 'org.apache.commons.lang',
  'commons-lang3': 'org.apache.commons.lang3',
  'commons-logging': 'org.apache.commons.logging',
  fastjson: 'com.alibaba.fastjson',
  gson: 'com.google.gson',
  guava: 'com.google.common',
  guice: 'com.google.inject',
  h2: 'org.h2',
  httpclient: 'org.apache.http',
  'jackson-databind': 'com.fasterxml.jackson.databind',
  'joda-time': 'org.joda.time',
  junit: 'org.junit',
  log4j: 'org.apache.log4j',
  'log4j-api': 'org.apache.logging.log4j',
  'log4j-core': 'org.apache.logging.log4j.core',
  log4j2: 'org.apache.logging.log4j',
  'logback-classic': 'ch.qos.logback',
  lombok: 'lombok',
  okhttp: 'okhttp3',
  retrofit: 'retrofit2',
  rxjava: 'io.reactivex',
  snakeyaml: 'org.yaml.snakeyaml',
};

// Standard modules that share their name with a well-known package, most often one of npm's.
const PYTHON_STANDARD = new Set(
  'asyncio base64 csv glob http json logging queue random sqlite3 time uuid xml zlib'.split(' '),
);

/** Python's normal form: case does not count, and `-`, `_` and `.` are the same. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** The modules that a Python distribution provides, in lower case. */
export function pythonModules(name: string): string[] {
  const normal = normalName(name);
  if (PYTHON_STANDARD.has(normal)) return [];
  const known = lookUp(PYTHON, normal) ?? /^python-(.+)/.exec(normal)?.[1]?.replaceAll('-', '_');
  return [normal.replaceAll('-', '_'), normal.replaceAll('-', '.'), ...(known ? [known] : [])];
}

/** The packages that a Maven `group:artifact`, artifact or group provides, by convention. */
export function javaPackages(name: string): string[] {
  const [artifact = '', group] = name.toLowerCase().split(':').reverse();
  const known = lookUp(JAVA, artifact);
  if (known) return [known];
  if (group === undefined && /^\w+\.\w[\w.]*$/.test(artifact)) return [artifact];
  const words = wordsOf(artifact).filter((word) => word !== 'core' && word !== 'api');
  if (!group?.includes('.')) return words.length > 0 ? [['org', ...words].join('.')] : [];
  return [[group, ...words.filter((word) => !group.includes(word))].join('.')];
}

function lookUp(table: Record<string, string>, key: string): string | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
