import { normalizePythonName } from '../manifests/pypi.js';

/** The public modules of the standard library, from Python 3.11 to 3.14. */
export const STANDARD_MODULES = `__future__ __main__ _thread _typeshed abc aifc annotationlib antigravity argparse array ast
  asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2 cProfile
  calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses
  dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum
  errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath
  getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib
  imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale
  logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os
  ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix
  posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri
  random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve
  shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable
  sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time
  timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types
  typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound
  wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`;

// Well-known packages that are imported under another name. Keys are in normal form.
const MODULES: Record<string, string> = {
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

// Standard modules that share their name with a well-known package, most often one of npm's.
const NAMESAKES = new Set(
  'asyncio base64 csv glob http json logging queue random sqlite3 time uuid xml zlib'.split(' '),
);

/** Returns the modules that a Python distribution provides, in lower case. */
export function listPythonModules(name: string): string[] {
  const normal = normalizePythonName(name);
  if (NAMESAKES.has(normal)) return [];
  const known = Object.hasOwn(MODULES, normal)
    ? MODULES[normal]
    : /^python-(.+)/.exec(normal)?.[1]?.replaceAll('-', '_');
  return [normal.replaceAll('-', '_'), normal.replaceAll('-', '.'), ...(known ? [known] : [])];
}
