// Through the analyzer, which is the only way to Swift's grammar. blocks-samples.ts explains the marks.
import assert from 'node:assert/strict';
import { useWorkspace } from '../support/workspace';
import { readSample } from './blocks-samples';

const SAMPLES = {
  lua: `function f(a)
  if a then «if 3 if a then»
    one()
  elseif b then «else 5 elseif b then»
    two()
  else «else 8 else»
    three()
  end
  for i = 1, 2 do «loop 13 for i = 1, 2 do»
    each(function(b) «callback 12 each(function(b)»
      one()
    end)
  end
end`,
  dart: `void f(a) {
  if (a) { «if 3 if (a)»
    one();
  } else { «else 6 else»
    two();
  }
  switch (a) { «switch 10 switch (a)»
    case 1: «case 9 case 1:»
      one();
  }
  try { «try 14 try»
    a.forEach((b) { «callback 14 a.forEach((b)»
      one();
    });
  } on Late catch (e) { «catch 16 on Late»
    two();
  } catch (e) { «catch 18 catch (e)»
    two();
  } finally { «finally 23 finally»
    while (a) { «loop 22 while (a)»
      three();
    }
  }
}`,
  scala: `def f(a: Int) = {
  if (a) { «if 3 if (a)»
    one()
  } else { «else 6 else»
    two()
  }
  a match { «switch 10 a match»
    case 1 => «case 9 case 1 =>»
      one()
  }
  try { «try 14 try»
    a.map { b => «callback 14 a.map { b =>»
      one()
    }
  } catch { «catch 16 catch»
    case e => two()
  } finally { «finally 21 finally»
    while (a) { «loop 20 while (a)»
      three()
    }
  }
}`,
  elixir: `def f(a) do
  if a do «if 3 if a do»
    one()
  else «else 6 else»
    two()
  end
  case a do «switch 10 case a do»
    1 -> «case 9 1 ->»
      one()
  end
  try do «try 14 try do»
    each(fn b -> «callback 14 each(fn b ->»
      one()
    end)
  rescue «catch 16 rescue»
    e -> two()
  after «finally 21 after»
    for b <- a do «loop 20 for b <- a do»
      three()
    end
  end
end`,
  swift: `func f(a: Int) {
  if a { «if 3 if a»
    one()
  } else { «else 6 else»
    two()
  }
  switch a { «switch 10 switch a»
  case 1: «case 9 case 1:»
    one()
  }
  do { «try 14 do»
    a.map { b in «callback 14 a.map { b in»
      one()
    }
  } catch { «catch 19 catch»
    for b in a { «loop 18 for b in a»
      three()
    }
  }
}`,
};

describe('blocks, from the worker', () => {
  const t = useWorkspace();

  for (const [language, sample] of Object.entries(SAMPLES)) {
    it(`are found in ${language}`, async () => {
      const { text, blocks } = readSample(sample);
      const range = { from: 1, to: sample.split('\n').length };
      const found = await t.services.analyzer.blocks({ key: language, rev: text, language, text }, range);
      assert.deepEqual(
        found.map(({ from, to, kind, label }) => `${from}-${to} ${kind} ${label}`),
        blocks,
      );
    });
  }
});
