import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { detectEncoding, STRAY_BYTES } from '../../../src/text/detect-encoding';
import { useWorkspace } from '../../support/workspace';
import { check, rows, times } from '../reads/support';

const source = (comments) =>
  comments.map((comment, index) => `// ${comment}\r\nint total${index} = price * ${index};\r\n`).join('');

const RUSSIAN = ['Возвращает сумму заказа с учётом скидки', 'Файл не найден', 'Проверяем, есть ли товар на складе'];
const JAPANESE = ['注文の合計金額を返す', 'ファイルが見つかりません', '在庫があるかどうかを確認する'];
const COMMENTS = [
  ['windows-1252', ['Renvoie le coût de la commande, déjà arrondi', 'Größe prüfen', 'Configuração não válida']],
  ['windows-1251', RUSSIAN],
  ['koi8-r', RUSSIAN],
  ['cp866', RUSSIAN],
  ['windows-1253', ['Επιστρέφει το σύνολο της παραγγελίας', 'Το αρχείο δεν βρέθηκε']],
  ['shift_jis', JAPANESE],
  ['euc-jp', JAPANESE],
  ['gbk', ['返回订单的总金额', '找不到指定的文件', '检查库存是否足够，不足时报错']],
  ['big5', ['傳回訂單的總金額', '找不到指定的檔案', '檢查庫存是否足夠']],
  ['euc-kr', ['주문의 합계를 반환합니다', '파일을 찾을 수 없습니다', '재고가 있는지 확인한다']],
];

/** Too close to Western text for a few comments to settle. */
const POLISH = ['Zwraca wartość zamówienia, łącznie z opłatą', 'Błąd: nie można otworzyć pliku'];
const UNSURE = [
  ['windows-1250', POLISH],
  ['iso-8859-2', POLISH],
  ['windows-1250', ['Vrátí součet všech položek, včetně daně a příplatků', 'Nelze otevřít soubor, zkuste to později']],
  ['windows-1254', ['Siparişin toplamını döndürür, değer boş olamaz', 'Dosya açılamadı, bağlantı çok yavaş']],
];
const guessed = (name) => `Not UTF-8: read as ${name}, a guess. If it is wrong, set files.encoding or --encoding.`;

const WESTERN = [
  ...[
    '© 2009 Søren Bjørn Ångström',
    'José María Muñoz',
    'Þórður Guðmundsson',
    'François Lefèvre, cœur',
    'È così, però più giù',
  ],
  ...[
    '25 °C ± 0,5; 3 µs; 4 m²; ½ × ¼',
    '£5 €6 ¥7 §8',
    '“quoted” — it’s… ‘so’',
    '¿Qué? ¡Sí! «así»',
    'informação, opções',
    'Ääkköset, tää',
  ],
  ...[
    '/[äöüÄÖÜß]/',
    '"àáâãäåçèéêëìíîïñòóôõöùúûüý"',
    '"ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏ"',
    '[áéíóúÁÉÍÓÚñÑ]',
    '[æøåÆØÅ]',
    '[éèêëàâîïôùûç]',
    '•'.repeat(40),
    '\u00a0'.repeat(12),
  ],
];

describe('encodings', () => {
  const t = useWorkspace();
  const read = async (bytes) => {
    const { ranges, encoding, warnings, rev } = await t.ok('lines', { path: t.file('a.c', bytes) });
    return { text: `${ranges[0].content}\n`.replaceAll('\n', '\r\n'), encoding, warnings, rev };
  };

  for (const [encoding, comments] of COMMENTS) {
    it(`guesses ${encoding} from one comment or many: ${comments[0]}`, async () => {
      for (const text of [
        source(comments.slice(0, 1)),
        source(times(300, (index) => comments[index % comments.length])),
      ]) {
        const reply = await read(iconv.encode(text, encoding));
        assert.equal(reply.text, text);
        assert.deepEqual(reply.warnings, [guessed(reply.encoding)]);
      }
    });
  }

  for (const [encoding, comments] of UNSURE) {
    it(`reads unsure ${encoding} as windows-1252, keeps its bytes, and takes the setting: ${comments[0]}`, async () => {
      const bytes = iconv.encode(source(comments), encoding);
      const path = t.file('a.txt', bytes);
      const { warnings } = await t.ok('edit', { path, old_string: 'total0', new_string: 'sum' });
      assert.ok(warnings.includes(guessed('windows-1252')));
      assert.deepEqual(fs.readFileSync(t.abs(path)), iconv.encode(source(comments).replace('total0', 'sum'), encoding));
      assert.deepEqual(detectEncoding(bytes, encoding), { name: encoding, bomLength: 0 });
    });
  }

  it('never takes Western text for anything else', () =>
    check(
      fc.property(
        fc.array(fc.constantFrom(...WESTERN), { minLength: 1, maxLength: 5 }),
        fc.constantFrom(1, 20),
        (comments, copies) => {
          assert.equal(
            detectEncoding(iconv.encode(source(comments).repeat(copies), 'windows-1252')).name,
            'windows-1252',
          );
        },
      ),
      200,
    ));

  it('reads Unicode with or without a mark, under one rev', async () => {
    for (const text of [
      'a = 1\r\n',
      source(JAPANESE),
      source(RUSSIAN),
      source(['🦊']),
      '注文の合計金額を返す\r\n在庫があるかどうかを確認する\r\n',
    ]) {
      const { rev } = await read(text);
      for (const encoding of ['utf-8', 'utf-16le', 'utf-16be']) {
        for (const mark of ['', '\ufeff'])
          assert.deepEqual(await read(iconv.encode(mark + text, encoding)), { text, encoding, warnings: [], rev });
      }
    }
  });

  it('keeps UTF-8 that has stray bytes, and says so', async () => {
    for (const start of ['\ufeff', source(RUSSIAN).repeat(100)]) {
      const reply = await read(Buffer.concat([Buffer.from(`${start} caf`), Buffer.from([0xe9, 10])]));
      assert.equal(reply.text, `${start.replace('\ufeff', '')} caf\ufffd\r\n`);
      assert.match(reply.warnings[0], /not valid UTF-8/);
    }
  });

  it('lets the setting correct a guess to UTF-8', () => {
    const bytes = Buffer.concat([Buffer.from('é caf'), Buffer.from('é au lait\n', 'latin1')]);
    assert.equal(detectEncoding(bytes).warning, guessed('windows-1252'));
    assert.deepEqual(detectEncoding(bytes, 'utf8'), { name: 'utf-8', bomLength: 0, warning: STRAY_BYTES });
  });

  it('follows the setting, but not against a mark or valid UTF-8', () => {
    const detected = (bytes) => detectEncoding(bytes, 'windows1251');
    assert.deepEqual(detected(Buffer.from([0xe9])), { name: 'windows-1251', bomLength: 0 });
    assert.equal(detected(Buffer.from('привет')).name, 'utf-8');
    assert.equal(detected(Buffer.from('\ufeffa', 'utf16le')).name, 'utf-16le');
  });

  it('takes control characters in a log or a string for text', async () => {
    for (const text of ['\x1b[31mfail\x1b[0m\x07\r\n'.repeat(50), `${source(RUSSIAN)}char *end = "\0";\r\n`])
      assert.equal((await read(text)).text, text);
  });

  const noise = Buffer.concat(times(100, (index) => createHash('sha256').update(`${index}`).digest()));
  const BINARIES = {
    gzip: gzipSync(rows(500)),
    noise,
    zeros: Buffer.alloc(4096),
    'a record with a UTF-8 field': Buffer.from('\0\0\x01\x02le café\0\0\0\0'),
    WebAssembly: Buffer.from('0061736d01000000', 'hex'),
    SQLite: Buffer.concat([Buffer.from('SQLite format 3\0'), Buffer.alloc(500)]),
    '16-bit numbers': Buffer.from(Uint16Array.from(times(2000, (index) => index % 40)).buffer),
    'a PDF that starts as text': Buffer.concat([Buffer.from(`%PDF-1.7\n${rows(2000)}`), noise]),
    'UTF-32': iconv.encode('\ufeffsome text\n', 'utf-32le'),
  };
  for (const [kind, bytes] of Object.entries(BINARIES)) {
    it(`refuses ${kind} in every tool`, async () => {
      const path = t.file('a.js', bytes);
      for (const [tool, input] of Object.entries({
        skeleton: {},
        lines: {},
        symbol: { symbols: 'a' },
        grep: { pattern: 'a' },
      }))
        await t.fails('binary', tool, { path, ...input });
    });
  }
});
