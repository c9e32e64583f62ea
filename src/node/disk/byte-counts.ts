// Counting in bytes, sixteen at a time. JavaScript cannot, and is several times slower than the disk cache.
import compile from 'watr/compile';

/** Candidates are compared byte by byte, so a longer needle could make one block slow. */
export const LONGEST_NEEDLE = 64;

const PAGE_BYTES = 65_536;
/** Zeros after the text, since loads reach past its end. */
const PADDING = LONGEST_NEEDLE + 16;

/** The needle lies at address 0, and the text from `$at` to `$end`. A mask has a bit for each of sixteen bytes. */
const SOURCE = `(module
  (memory (export "memory") 1)

  (func (export "lineEnds") (param $at i32) (param $end i32) (result i32)
    (local $count i32) (local $bytes v128) (local $lf v128) (local $cr v128)
    (local.set $lf (i8x16.splat (i32.const 10)))
    (local.set $cr (i8x16.splat (i32.const 13)))
    (loop $scan
      ;; An LF, or a CR that no LF follows.
      (local.set $bytes (v128.load (local.get $at)))
      (local.set $count (i32.add (local.get $count) (i32.popcnt (i8x16.bitmask (v128.or
        (i8x16.eq (local.get $bytes) (local.get $lf))
        (v128.andnot
          (i8x16.eq (local.get $bytes) (local.get $cr))
          (i8x16.eq (v128.load offset=1 (local.get $at)) (local.get $lf))))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $scan (i32.lt_u (local.get $at) (local.get $end))))
    (local.get $count))

  (func (export "linesWith") (param $at i32) (param $end i32) (param $length i32) (result i32)
    (local $count i32)
    (loop $lines
      (local.set $at (call $nextCandidate (local.get $at) (local.get $end) (i32.sub (local.get $length) (i32.const 1))))
      (if (i32.le_u (i32.add (local.get $at) (local.get $length)) (local.get $end))
        (then
          (if (call $isNeedle (local.get $at) (local.get $length))
            (then
              (local.set $count (i32.add (local.get $count) (i32.const 1)))
              (local.set $at (call $nextLineEnd (local.get $at) (local.get $end)))))
          (local.set $at (i32.add (local.get $at) (i32.const 1)))
          (br $lines))))
    (local.get $count))

  ;; The next place where the needle's first and last bytes both fit.
  (func $nextCandidate (param $at i32) (param $end i32) (param $lastOffset i32) (result i32)
    (local $mask i32) (local $first v128) (local $last v128)
    (local.set $first (v128.load8_splat (i32.const 0)))
    (local.set $last (v128.load8_splat (local.get $lastOffset)))
    (loop $scan
      (local.set $mask (i8x16.bitmask (v128.and
        (i8x16.eq (v128.load (local.get $at)) (local.get $first))
        (i8x16.eq (v128.load (i32.add (local.get $at) (local.get $lastOffset))) (local.get $last)))))
      (if (local.get $mask) (then (return (i32.add (local.get $at) (i32.ctz (local.get $mask))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $scan (i32.lt_u (local.get $at) (local.get $end))))
    (local.get $end))

  (func $isNeedle (param $at i32) (param $left i32) (result i32)
    (loop $compare
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (if (i32.ne (i32.load8_u (local.get $left)) (i32.load8_u (i32.add (local.get $at) (local.get $left))))
        (then (return (i32.const 0))))
      (br_if $compare (local.get $left)))
    (i32.const 1))

  (func $nextLineEnd (param $at i32) (param $end i32) (result i32)
    (local $mask i32)
    (loop $scan
      (local.set $mask (i8x16.bitmask (v128.or
        (i8x16.eq (v128.load (local.get $at)) (i8x16.splat (i32.const 10)))
        (i8x16.eq (v128.load (local.get $at)) (i8x16.splat (i32.const 13))))))
      (if (local.get $mask) (then (return (i32.add (local.get $at) (i32.ctz (local.get $mask))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $scan (i32.lt_u (local.get $at) (local.get $end))))
    (local.get $end)))`;

interface Counters {
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
  lineEnds(start: number, end: number): number;
  linesWith(start: number, end: number, needleLength: number): number;
}

/** Node's types leave it out. */
declare const WebAssembly: {
  Module: new (binary: unknown) => object;
  Instance: new (module: object) => { exports: Counters };
};

let counters: Counters | undefined;

/** CRLF, LF and CR each count once. */
export function countLineEndBytes(bytes: Uint8Array): number {
  return load(bytes).lineEnds(LONGEST_NEEDLE, LONGEST_NEEDLE + bytes.length);
}

/** `needle` has from one to `LONGEST_NEEDLE` bytes, and no line end. */
export function countLinesWith(bytes: Uint8Array, needle: Uint8Array): number {
  return load(bytes, needle).linesWith(LONGEST_NEEDLE, LONGEST_NEEDLE + bytes.length, needle.length);
}

function load(text: Uint8Array, needle: ArrayLike<number> = []): Counters {
  counters ??= new WebAssembly.Instance(new WebAssembly.Module(compile(SOURCE))).exports;
  const end = LONGEST_NEEDLE + text.length;
  const missing = end + PADDING - counters.memory.buffer.byteLength;
  if (missing > 0) counters.memory.grow(Math.ceil(missing / PAGE_BYTES));
  const memory = new Uint8Array(counters.memory.buffer);
  memory.set(needle);
  memory.set(text, LONGEST_NEEDLE);
  memory.fill(0, end, end + PADDING);
  return counters;
}
