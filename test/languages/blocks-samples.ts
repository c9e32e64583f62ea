// A function in each language, with one of each block. A line that starts a block ends with `«kind last-line label»`.
export const BLOCK_SAMPLES: Record<string, string> = {
  javascript: `function f(a) {
  if (a > 1 && // large «if 3 if (a > 1 && a < 9)»
      a < 9) { one(); two();
  } else if (a) { «else 5 else if (a)»
    two();
  } else { «else 8 else»
    three();
  }
  switch (a) { «switch 17 switch (a)»
    case 1: «case 14 case 1: case 2:»
    case 2: {
      one();
      break;
    }
    default: «case 16 default:»
      two();
  }
  try { «try 21 try»
    a.forEach((item) => { «callback 21 a.forEach((item) =>»
      one(item);
    });
  } catch (error) { «catch 23 catch (error)»
    two();
  } finally { «finally 27 finally»
    for (const b of a) «loop 26 for (const b of a)»
      three();
  }
  setTimeout(
    () => { «callback 31 setTimeout(() =>»
      one();
    },
    0,
  );
}`,
  typescript: `function f(a: number): void {
  do { «loop 4 do»
    a--;
  } while (a);
  function inner() {
    if (a) {
      one();
    }
  }
}`,
  tsx: `function F({ items }: Props) {
  return (
    <ul className="list"> «element 13 <ul className="list">»
      <li>
        first
      </li>
      {items.map((item) => ( «callback 11 {items.map((item) =>»
        <li key={item}>
          {item}
        </li>
      ))}
      <li>last</li>
    </ul>
  );
}`,
  python: `def f(a):
    if a: «if 3 if a:»
        one()
    elif not a: «else 5 elif not a:»
        two()
    else: «else 8 else:»
        for b in a: «loop 8 for b in a:»
            three()
    try: «try 11 try:»
        with a as b: «scope 11 with a as b:»
            one()
    except Error: «catch 13 except Error:»
        two()
    finally: «finally 15 finally:»
        three()
    match a: «switch 18 match a:»
        case 1: «case 18 case 1:»
            one()`,
  go: `func f(a int) {
	if a > 1 { «if 3 if a > 1»
		one()
	} else if a > 0 { «else 5 else if a > 0»
		two()
	} else { «else 8 else»
		three()
	}
	switch a { «switch 16 switch a»
	case 1: «case 13 case 1:»
		for range 3 { «loop 13 for range 3»
			one()
		}
	default: «case 15 default:»
		two()
	}
	defer func() { «callback 19 defer func()»
		one()
	}()
}`,
  rust: `fn f(a: u8) {
    if a > 1 { «if 3 if a > 1»
        one();
    } else if a > 0 { «else 5 else if a > 0»
        two();
    } else { «else 8 else»
        three();
    }
    let b = match a { «switch 16 let b = match a»
        1 => { «case 14 1 =>»
            loop { «loop 13 loop»
                one();
            }
        }
        _ => 2,
    };
    b.each(|c| { «callback 19 b.each(|c|»
        one();
    });
}`,
  java: `class A { void f(int a) {
  if (a > 1) { «if 3 if (a > 1)»
    one();
  } else if (a > 0) { «else 5 else if (a > 0)»
    two();
  } else { «else 8 else»
    three();
  }
  switch (a) { «switch 14 switch (a)»
    case 1: «case 13 case 1: case 2:»
    case 2:
      while (a > 0) «loop 13 while (a > 0)»
        a--;
  }
  try (var b = open()) { «try 18 try (var b = open())»
    b.each(c -> { «callback 18 b.each(c ->»
      one();
    });
  } catch (Error e) { «catch 21 catch (Error e)»
    two();
  }
} }`,
  c: `void f(int a) {
  if (a > 1) «if 5 if (a > 1)»
  {
    one();
  }
  else «else 9 else»
  {
    two();
  }
  switch (a) { «switch 14 switch (a)»
  case 1: «case 13 case 1:»
    for (;;) «loop 13 for (;;)»
      one();
  }
#ifdef FAST «if 16 #ifdef FAST»
  one();
#else «else 19 #else»
  two();
#endif
}`,
  cpp: `void f(List a) {
  try { «try 5 try»
    for (auto b : a) { «loop 5 for (auto b : a)»
      one();
    }
  } catch (...) { «catch 10 catch (...)»
    each(a, [](int b) { «callback 9 each(a, [](int b)»
      two();
    });
  }
}`,
  csharp: `class A { void F(int a) {
  if (a > 1) «if 5 if (a > 1)»
  {
    One();
  }
  else if (a > 0) «else 7 else if (a > 0)»
    Two();
  switch (a) { «switch 13 switch (a)»
    case 1: «case 12 case 1: case 2:»
    case 2:
      One();
      break;
  }
  try { «try 18 try»
    using (var b = Open()) «scope 18 using (var b = Open())»
      foreach (var c in b) { «loop 18 foreach (var c in b)»
        One();
      }
  } catch (Error) { «catch 23 catch (Error)»
    Run(() => { «callback 22 Run(() =>»
      Two();
    });
  }
} }`,
  ruby: `def f(a)
  if a > 1 «if 3 if a > 1»
    one
  elsif a > 0 «else 5 elsif a > 0»
    two
  else «else 8 else»
    three
  end
  case a «switch 16 case a»
  when 1, 2 «case 13 when 1, 2»
    a.each do |b| «callback 13 a.each do |b|»
      one
    end
  else «case 15 else»
    two
  end
  begin «try 18 begin»
    one
  rescue Error «catch 20 rescue Error»
    two
  ensure «finally 23 ensure»
    three
  end
rescue Other «catch 26 rescue Other»
  one
end`,
  php: `<?php function f($a) {
  if ($a > 1) { «if 3 if ($a > 1)»
    one();
  } elseif ($a) { «else 5 elseif ($a)»
    two();
  } else { «else 8 else»
    three();
  }
  switch ($a) { «switch 14 switch ($a)»
    case 1: «case 13 case 1:»
      foreach ($a as $b) { «loop 13 foreach ($a as $b)»
        one();
      }
  }
  try { «try 18 try»
    each(function () { «callback 18 each(function ()»
      one();
    });
  } catch (Error $e) { «catch 21 catch (Error $e)»
    two();
  }
}`,
  kotlin: `fun f(a: Int) {
  if (a > 1) { «if 3 if (a > 1)»
    one()
  } else if (a > 0) { «else 5 else if (a > 0)»
    two()
  } else { «else 8 else»
    three()
  }
  when (a) { «switch 15 when (a)»
    1 -> { «case 14 1 ->»
      for (b in a) { «loop 13 for (b in a)»
        one()
      }
    }
  }
  try { «try 19 try»
    a.each { b -> «callback 19 a.each { b ->»
      one()
    }
  } catch (e: Error) { «catch 22 catch (e: Error)»
    two()
  }
}`,
  bash: `f() {
  if [ "$1" ]; then «if 3 if [ "$1" ]; then»
    one
  elif [ "$2" ]; then «else 5 elif [ "$2" ]; then»
    two
  else «else 8 else»
    three
  fi
  case "$1" in «switch 15 case "$1" in»
    a | b) «case 14 a | b)»
      for b in 1 2; do «loop 13 for b in 1 2; do»
        one
      done
      ;;
  esac
}`,
};

const MARK = / «(\w+) (\d+) (.*)»$/;

/** The code without its marks, and the blocks that they stand for. */
export function readSample(sample: string) {
  const lines = sample.split('\n');
  const blocks = lines.flatMap((line, index) => {
    const [, kind, to, label] = MARK.exec(line) ?? [];
    return kind ? [`${index + 1}-${to} ${kind} ${label}`] : [];
  });
  return { text: `${lines.map((line) => line.replace(MARK, '')).join('\n')}\n`, blocks };
}
