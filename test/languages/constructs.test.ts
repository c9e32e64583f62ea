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
};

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
});
