// Constructs that a grammar does not know, or that hide their name. Each must give exactly these rows.
import assert from 'node:assert/strict';
import { useWorkspace } from '../support/workspace';

const LONG_TYPE = `std::enable_if_t<${'std::is_integral_v<T> && '.repeat(8)}true, int>`;

const CASES = {
  'a C name that follows its body': [
    'a.c',
    `typedef struct {\n  ${'int n;'.repeat(999)}\n} Cart, *CartRef;\n`,
    ['CartRef 1-3 typedef struct {…} Cart, *CartRef', 'Cart 1-3 typedef struct {…} Cart, *CartRef'],
  ],
  'an old-style C function': [
    'a.c',
    'int API sum(a, b)\nint a;\nchar FAR *b;\n{\n  return a;\n}\n',
    ['sum 1-6 int API sum(a, b) int a; char FAR *b'],
  ],
  'a C function that a macro defines': [
    'a.c',
    'HANDLER(open)\n{\n  int local;\n}\nSYSCALL2(close, int, fd)\n{\n  int local;\n}\n',
    ['open 1-4 HANDLER(open)', 'close 5-8 SYSCALL2(close)'],
  ],
  'a C return type in a macro, on a line of its own': [
    'a.h',
    'BEGIN_HEADER\n  MY_EXPORT( int )\n  check( Cart* cart );\n  MY_EXPORT( void )\n  clear( Cart* cart );\n',
    ['check 2-3 MY_EXPORT( int ) check( Cart* cart )', 'clear 4-5 MY_EXPORT( void ) clear( Cart* cart )'],
  ],
  'a comment inside a C macro': [
    'a.c',
    'int a(void) {}\n#define STEP() do { \\\n  /* on */ \\\n  go(); \\\n} while (0)\n',
    ['a 1-1 int a(void)', 'STEP 2-5 #define STEP()'],
  ],
  'C++ tests named by a string': [
    'a.cpp',
    'TEST_CASE("adds", "[cart]") {\n  int local;\n  SECTION("twice") {\n  }\n}\n',
    ['adds 1-5 TEST_CASE("adds")', 'adds.twice 3-4 SECTION("twice")'],
  ],
  'a Qt class': [
    'a.cpp',
    'class W {\n  Q_OBJECT\nsignals:\n  void changed();\npublic slots:\n  void run();\n};\n',
    ['W 1-7 class W', 'W.changed 4-4 void changed()', 'W.run 6-6 void run()'],
  ],
  'a name behind a very long type': [
    'a.cpp',
    `${LONG_TYPE} total(T n) {}\n`,
    ['total 1-1 std::enable_if_t<std::is_integral_v<T>… total(T n)'],
  ],
  'a return type behind very many parameters': [
    'a.rs',
    `fn run<A, B>(${'table: Map<A, fn(u8, u8) -> B>, '.repeat(9)}) -> Outcome {}\n`,
    [`run 1-1 fn run<A, B>(${'table: Map<A, fn(u8, u8) -> B>, '.repeat(4)}…) -> Outcome`],
  ],
  'Rust items inside a macro call': [
    'a.rs',
    'lazy_static! {\n    /// Doc.\n    static ref ONE: u8 = 1;\n}\nimpl A {\n    cfg_rt! {\n        fn spawn() {}\n    }\n}\nfn q() {\n    quote! { fn no() {} };\n}\n',
    ['ONE 2-3 static ref ONE: u8', 'A 5-9 impl A', 'A.spawn 7-7 fn spawn()', 'q 10-12 fn q()'],
  ],
  'a C function after one very long line of comments': [
    'a.c',
    `${'/* a */ '.repeat(100_000)}\n\nint b(void) {}\n`,
    ['b 3-3 int b(void)'],
  ],
  'an annotated Kotlin constructor, after very many blank lines': [
    'a.kt',
    `${'\n'.repeat(200_000)}class Cart\n@Inject\nconstructor(n: Int) {\n  fun add() {}\n}\n`,
    ['Cart 200001-200005 class Cart @Inject constructor(n: Int)', 'Cart.add 200004-200004 fun add()'],
  ],
  'Ruby calls with a name and a block or lambda': [
    'a.rb',
    'let(:cart) { Cart.new }\nscope :open, -> { where(open: true) }\n',
    ['cart 1-1 let(:cart)', 'open 2-2 scope :open'],
  ],
  "PHP's asymmetric visibility": [
    'a.php',
    '<?php\nclass P\n{\n    function __construct(public private(set) int $x) {}\n}\n',
    ['P 2-5 class P', 'P.__construct 4-4 function __construct(public private(set) int $x)'],
  ],
  'Kotlin annotations that the grammar would read as expressions': [
    'a.kt',
    '@file:JvmName("A")\n@One\n@Two\nprivate fun a() {\n}\n@Old(")", B(""" " """))\nfun b() {\n}\n/** Doc. */ @Target(X.Y)\nannotation class C\nfun d() {}\n',
    ['a 2-5 private fun a()', 'b 6-8 fun b()', 'C 9-10 annotation class C', 'd 11-11 fun d()'],
  ],
  "Kotlin's context parameters, and a test that is called context": [
    'a.kt',
    'context(log: Logger)\n@One\nfun a() {}\ncontext("b") {\n}\n',
    ['a 1-3 fun a()', 'b 4-5 context("b")'],
  ],
  'Ruby heredocs, whose bodies follow the statement': [
    'a.rb',
    'A = <<~X.freeze # why\n  a\nX\ndef b = f(<<X, <<Y)\nX\nY\nC = 1; f(<<X)\nX\n',
    ['A 1-3 A', 'b 4-6 def b', 'C 7-7 C'],
  ],
  'what wraps or precedes a Ruby method, and constants in a list': [
    'a.rb',
    'sig { void }\nmemoize def a\n  1\nend\nB, C = 1, 2\nD ||= 3\n',
    ['a 1-4 memoize def a', 'C 5-5 B, C', 'B 5-5 B, C', 'D 6-6 D'],
  ],
  'a heredoc given to a shell function': ['a.sh', 'a() { cat; } <<X\nx\nX\nB=1\n', ['a 1-3 a()', 'B 4-4 B']],
  'a PHP heredoc': ['a.php', '<?php\nconst A = <<<X\n  a\n  X;\n', ['A 2-4 const A']],
  'C++ functions that are defaulted or deleted outside a class': [
    'a.cpp',
    'void f(int) = delete;\nA::~A() = default;\nA& A::operator=(A&&) = default;\n',
    ['f 1-1 void f(int) = delete', 'A.~A 2-2 A::~A() = default', 'A.operator= 3-3 A& A::operator=(A&&) = default'],
  ],
  'a comment and a blank line between decorators': ['a.py', '@a\n# Why.\n\n@b\ndef f(): pass\n', ['f 1-5 def f()']],
};

/** Each ends in one symbol, which starts on the given line. */
const COMMENTS_ABOVE = [
  ['a.ts', '// @ts-nocheck\n// Adds.\nfunction f() {}', 2],
  ['a.ts', '// @ts-expect-error\nfunction f() {}', 1],
  ['a.ts', '/// <reference types="node" />\nfunction f() {}', 2],
  ['a.js', 'go();\n/* eslint-disable no-var */\nfunction f() {}', 3],
  ['a.js', '// eslint-disable-next-line no-var\nvar f;', 1],
  ['a.js', '#!/usr/bin/env node\n/** @jest-environment jsdom */\nfunction f() {}', 3],
  ['a.js', '// Checks the licence and the copyright.\nfunction f() {}', 1],
  ['a.py', '#!/usr/bin/python\n# coding: utf-8\n# Adds.\ndef f(): pass', 3],
  ['a.py', '# pylint: disable=all\ndef f(): pass', 2],
  ['a.py', 'go()\n# pylint: disable=all\ndef f(): pass', 2],
  ['a.rb', '# frozen_string_literal: true\nF = 1', 2],
  ['a.sh', '#!/bin/sh\n# shellcheck disable=SC2034\nF=1', 3],
  ['a.rs', '// Copyright 2020 The Authors\n// See the terms.\n/// Adds.\nfn f() {}', 3],
  ['a.c', '// SPDX-License-Identifier: MIT\n// Adds.\nint f;', 2],
  ['a.php', '<?php\n/* (c) 2020 The Authors */\nfunction f() {}', 3],
  ['a.php', '<?php\nuse A;\n/** @license MIT */\nfunction f() {}', 3],
] as const;

/** A line, and the text of its symbol `x`. */
const SHARED_LINES = [
  ['a.js', 'class A {\n  x = 1; #y = 2;\n}', 'x = 1;'],
  ['a.js', 'class A {\n  x = 1; /* a */ // b\n}', '  x = 1; /* a */ // b'],
  ['a.js', 'let x; /* a\n */', 'let x;'],
  ['a.rs', 'struct A {\n  x: u8, #[skip] y: u8,\n}', 'x: u8'],
  ['a.php', '<?php\nconst x = 1; #[A] function y() {}', 'const x = 1;'],
  ['a.php', '<?php\nconst x = 1; # a', 'const x = 1; # a'],
  ['a.rb', 'def x; end; //.match(y)', 'def x; end;'],
];

describe('unusual constructs', () => {
  const t = useWorkspace();

  for (const [title, [name, text, rows]] of Object.entries(CASES)) {
    it(title, async () => {
      const symbols = await t.symbols({ path: t.file(name, text) });
      assert.deepEqual(
        symbols.map(({ address, from, to, signature }) => `${address} ${from}-${to} ${signature}`),
        rows,
      );
    });
  }

  for (const [name, text, from] of COMMENTS_ABOVE) {
    it(`starts on line ${from} of ${JSON.stringify(text)}`, async () => {
      assert.equal((await t.symbols({ path: t.file(name, text) })).at(-1).from, from);
    });
  }

  for (const [name, text, content] of SHARED_LINES) {
    it(`reads ${JSON.stringify(content)} of ${JSON.stringify(text)}`, async () => {
      const { symbols } = await t.ok('symbol', { path: t.file(name, text), symbols: ['x'], helpers: 'none' });
      assert.equal(symbols[0].content, content);
    });
  }
});
