import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { detectLanguage } from '../../lib/rules/languages.js';
import { cases } from '../support/import-cases.js';
import { broken, treeOf } from '../support/rules.js';

/** Kotlin's `${`, which a linter would take for a mistake. */
const HOLE = '$'.concat('{');

cases(
  'FORBID_DEPENDENCY: Newtonsoft.Json',
  'A.cs',
  [
    'global using Newtonsoft.Json;',
    'namespace A { using Newtonsoft.Json.Linq; }',
    'using static global::Newtonsoft.Json.JsonConvert;',
    'using Json = Newtonsoft.Json.JsonConvert;',
    'using Rows = List<Newtonsoft.Json.Linq.JObject>;',
    '[Newtonsoft.Json.JsonIgnore] class A {}',
    'var a = $"{{{Newtonsoft.Json.JsonConvert.Null}";',
    'var a = @"c:\\"; var b = \'"\'; Newtonsoft.Json.A.B();',
    "#region Don't /*\nusing Newtonsoft.Json;",
    '\uFEFFusing Newtonsoft.Json;\r',
  ],
  [
    '/* using Newtonsoft.Json; */ using System.Text.Json;',
    'var a = @"a ""b""\nusing Newtonsoft.Json;";',
    'var a = $$""""\n""" {Newtonsoft.Json.A}\n"""";',
    'using Newtonsoft.JsonPatch;',
    'namespace Newtonsoft.Json.Ours;',
  ],
  {},
  ['/* never closed\nusing Newtonsoft.Json;'],
);
cases(
  'FORBID_DEPENDENCY: request',
  'A.cs',
  [],
  ['Request.Headers.Clear(); using var request = Open();'],
);
cases('FORBID_DEPENDENCY: Dapper', 'A.cs', ['Dapper.SqlMapper.Query(db);'], []);
cases('FORBID_DEPENDENCY: AWSSDK.S3', 'A.cs', ['using Amazon.S3.Model;'], ['using Amazon.SQS;']);
cases(
  'FORBID_DEPENDENCY: MudBlazor',
  'A.razor',
  ["@using MudBlazor\n<p>It's here</p>", '@inject MudBlazor.ISnackbar Bar'],
  ['@* @using MudBlazor *@', '<p>Stop using MudBlazor\n</p>'],
  {},
  ['@code { MudBlazor.Color c; }'],
);
cases(
  'FORBID_IMPORT: System.DateTime.Now',
  'A.cs',
  [
    'var a = DateTime.Now;',
    'using D = System.DateTime; var a = D.Now;',
    'using static System.DateTime; var a = Now;',
    'var a = System.DateTime.Now;',
  ],
  ['var a = DateTime.UtcNow; var b = clock.DateTime.Now;'],
);
cases('FORBID_IMPORT: System.Data', 'A.cs', ['using System.Data;'], ['using System; Data.Add(1);']);
cases('FORBID_IMPORT: System.Text.Json', 'A.cs', [], ['using System.Text; return Json(a);']);
cases(
  'FORBID_IMPORT: src/Shop.Data',
  'src/Shop.Web/A.cs',
  [],
  ['using System.Data;'],
  { 'src/Shop.Data/B.cs': '' },
  ['using Shop.Data;'],
);
cases(
  'FORBID_IMPORT: "*"',
  'A.cs',
  ['using Dapper;', 'using Microsoft.Extensions.Logging;'],
  ['using System.IO; using Shop.Data; Some.Thing.Run();'],
  { 'Shop.Web.csproj': '' },
);

cases(
  'FORBID_DEPENDENCY: com.google.code.gson:gson',
  'A.kt',
  [
    'import com.google.gson.*',
    'package a; import com.google.`gson`.Gson as G',
    'val a = com.google.gson.Gson()',
    `val a = "${HOLE}f("}") + com.google.gson.Gson()}"`,
    'fun `say "hi`() = com.google.gson.Gson()',
    'val a = """\\"""; val b = com.google.gson.Gson()',
    'val a = com.google.gson.parse(b)',
  ],
  [
    '/* /* a */\nimport com.google.gson.Gson\n*/',
    'val a = """\nimport com.google.gson.Gson\n""""',
    `val a = $$"${HOLE}com.google.gson.Gson()}"`,
    'package com.google.gson.ours',
  ],
);
cases(
  'FORBID_IMPORT: kotlinx.coroutines.runBlocking',
  'A.kt',
  ['import kotlinx.coroutines.*\nfun f() = runBlocking {}'],
  ['import kotlinx.coroutines.*\nfun f() = launch {}'],
);
cases(
  'FORBID_IMPORT: java.time.Instant.now',
  'A.kt',
  ['import java.time.Instant as I\nval a = I.now()'],
  [],
);
cases(
  'FORBID_IMPORT: app/src/main/kotlin/shop/db',
  'app/src/main/kotlin/shop/ui/A.kt',
  ['import shop.db.Pool'],
  [],
);

const php = (code: string) => `<?php\n${code}`;
cases(
  'FORBID_DEPENDENCY: guzzlehttp/guzzle',
  'a.php',
  [
    'use GuzzleHttp\\Client;',
    'use A\\B, \\GuzzleHttp\\Client as C;',
    'use GuzzleHttp\\{Pool, function json_decode};',
    'namespace A { use function GuzzleHttp\\json_encode; }',
    'namespace A; new \\GuzzleHttp\\Client();',
    '#[GuzzleHttp\\A] class B {}',
    "// a ?> it's <?php use GuzzleHttp\\Client;",
    '$a = "{$b["\'"]}"; new GuzzleHttp\\Client();',
  ].map(php),
  [
    ...[
      '# use GuzzleHttp\\Client;',
      'use GuzzleHttp\\Psr7\\Uri;',
      'namespace A; new GuzzleHttp\\Client();',
      'namespace A; class B { use GuzzleHttp\\Retries; }',
      "$a = <<<'EOT'\n  EOTS\n  use GuzzleHttp\\Client;\n  EOT;",
      '?> use GuzzleHttp\\Client;',
    ].map(php),
    'use GuzzleHttp\\Client;',
  ],
);
cases(
  'FORBID_DEPENDENCY: symfony/http-client',
  'a.php',
  [php('use Symfony\\Component\\HttpClient\\HttpClient;')],
  [php('use Symfony\\Component\\HttpKernel\\Kernel;')],
);
cases(
  'FORBID_IMPORT: Carbon\\Carbon::now',
  'a.php',
  ['use Carbon\\Carbon as C; C::now();', '\\Carbon\\Carbon::now();'].map(php),
  [php('use Carbon\\Carbon; Carbon::parse($now);')],
);
const COMPOSER = {
  'composer.json': '{"autoload": {"psr-4": {"Shop\\\\": "src/", "Shop\\\\Legacy\\\\": "old/"}}}',
};
cases(
  'FORBID_IMPORT: old/',
  'src/A.php',
  ['use Shop\\Legacy\\Cart;', 'require_once __DIR__ . "/../old/cart.php";'].map(php),
  [php('use Shop\\Cart;')],
  COMPOSER,
);
cases(
  'FORBID_IMPORT: "*"',
  'src/A.php',
  [php('use Monolog\\Logger;')],
  [php('use Shop\\Cart; use DateTime; \\strlen($a);')],
  COMPOSER,
);

cases(
  'FORBID_DEPENDENCY: httparty',
  'a.rb',
  [
    "require 'httparty'",
    'a = "#{$?}"; require "httparty"',
    'Kernel.require("httparty/cli")',
    'autoload :Web, "httparty"',
    'require "httparty/#{name}"',
    'a = b / c; require "httparty" # /',
    "a = /'/; b = ?'; c = $'; require 'httparty'",
    "a = %w[it's [b]]; require 'httparty'",
    "f(<<~A, <<-'B')\n  it's\nA\n  \"\n  B\nrequire 'httparty'",
  ],
  [
    "=begin\nrequire 'httparty'\n=end",
    "a = <<~RUBY\n  require 'httparty'\nRUBY",
    "a = %q(require 'httparty')",
    "__END__\nrequire 'httparty'",
    "params.require('httparty')",
    "require_relative 'httparty'",
    'HTTParty.get(url)',
  ],
);
cases(
  'FORBID_DEPENDENCY: rest-client',
  'app/a.rb',
  ['RestClient.get(url)', 'a = "#{::RestClient::VERSION}"'],
  ['Ours::RestClient.get(url)', 'class RestClient; end', 'f(RestClient: 1)'],
  { Gemfile: 'gem "rest-client"' },
);
cases('FORBID_DEPENDENCY: activesupport', 'a.rb', ['require "active_support/all"'], []);
cases(
  'FORBID_IMPORT: lib/shop/db',
  'lib/shop/ui/a.rb',
  [
    'require_relative "../db"',
    'require "shop/db/pool"',
    'require File.expand_path("../../db", __FILE__)',
  ],
  ['require_relative "db"'],
);
cases('FORBID_IMPORT: Time.now', 'a.rb', ['a = Time.now'], ['a = Time.zone.now']);
cases(
  'FORBID_IMPORT: {value: pry, allow: [dynamic]}',
  'a.rb',
  ['def f\nend\nrequire "pry"', 'class A\n  require "pry"\nend'],
  ['class A\n  def f\n    a\n  rescue\n    require "pry"\n  end\nend', 'autoload :Pry, "pry"'],
);
cases(
  'FORBID_IMPORT: "*"',
  'a.rb',
  ['require "rails"', 'require "net/ssh"'],
  ['require "net/http"; require "shop"; Cart.new'],
  { 'lib/shop.rb': '' },
);

cases(
  'FORBID_DEPENDENCY: Alamofire',
  'A.swift',
  [
    '@_implementationOnly internal import Alamofire',
    'import struct Alamofire.HTTPHeader',
    '#if os(iOS)\nimport UIKit; import Alamofire\n#endif',
    'let a = #"\\"#\nimport Alamofire',
    'let a = "\\(f("/*"))"\nimport Alamofire',
  ],
  [
    '/* /* a */\nimport Alamofire\n*/',
    'let a = #"""\n"""\nimport Alamofire\n"""#',
    'import AlamofireImage',
    'func f(import Alamofire: Int) {}',
  ],
);
cases('FORBID_DEPENDENCY: apple/swift-argument-parser', 'A.swift', ['import ArgumentParser'], []);
cases(
  'FORBID_IMPORT: Foundation.NSLock',
  'A.swift',
  ['import Foundation\nlet a = NSLock()', 'import class Foundation.NSLock'],
  ['import Foundation'],
);
cases('FORBID_IMPORT: Sources/Store', 'Sources/App/A.swift', ['import Store'], ['import StoreKit']);
cases(
  'FORBID_IMPORT: "*"',
  'Sources/App/A.swift',
  ['import SnapKit'],
  ['import UIKit\nimport Store'],
  { 'Sources/Store/B.swift': '' },
);

const notebook = (source: string | string[], cell_type = 'code', language = 'python') =>
  JSON.stringify(
    { cells: [{ cell_type, source }], metadata: { kernelspec: { language } } },
    null,
    1,
  );
cases(
  'FORBID_DEPENDENCY: requests',
  'a.ipynb',
  [
    notebook('import os\nimport requests'),
    notebook(['%%time\n', '!ls\n', 'from requests import get']),
  ],
  [notebook('import requests', 'markdown'), notebook('# import requests\n!cat requests')],
  {},
  [
    notebook('%pip install requests==2'),
    notebook('import("requests")', 'code', 'R'),
    notebook('from (requests import'),
    '{"cells": [requests',
  ],
);

test("a notebook's violation is reported at its line of the file", async () => {
  const text = notebook(['import uuid\n', '\n', 'print("a", uuid.uuid4())']);
  const line = text.split('\n').findIndex((one) => one.includes('uuid4')) + 1;
  assert.equal(await broken('FORBID_IMPORT: uuid.uuid4', { 'a.ipynb': text }), [`a.ipynb:${line}`]);
});

test('whatever the text, blanking its comments keeps every offset and line', () => {
  const marks = [
    '"',
    '"""',
    "'",
    '`',
    '/',
    '*',
    '#',
    '@',
    '$',
    '{',
    '}',
    '(',
    ')',
    '\\',
    '\n',
    '%w',
    '<<A',
    'A',
    '<?php',
    '?>',
    '<',
    ' ',
  ];
  const texts = fc.array(fc.constantFrom(...marks), { maxLength: 40 }).map((one) => one.join(''));
  const paths = fc.constantFrom('a.cs', 'a.razor', 'a.kt', 'a.php', 'a.rb', 'a.swift');
  const parse = (): never => assert.unreachable() as never;
  const shape = (text: string) => text.split('\n').map((line) => line.length);
  fc.assert(
    fc.property(paths, texts, (path, text) => {
      const code = detectLanguage(path)?.code({ path, text, tree: treeOf({}), parse }) ?? '';
      assert.equal(shape(code), shape(text));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.run();
