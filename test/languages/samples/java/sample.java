package shop;

import java.util.List;
import static java.lang.Math.max;

/** A cart. */
@Entity
public class Cart extends Base {
  private static final int LIMIT = 10, FLOOR = 0;
  private int size;
  private final Runnable flush = () -> save();

  public Cart(int size) {
    this.size = size;
  }

  /** Sums. */
  @Override
  public int total(List<String> items) {
    int size = size();
    items.clear();
    return max(size, LIMIT);
  }

  public int total(int first, int second) {
    return new Cart(first).hashCode() + Tone.DARK.ordinal();
  }

  int size() {
    listen(new Listener() {
      public void changed() {
        clear();
      }
    });
    return size;
  }

  void clear() {}

  enum Tone { DARK, LIGHT }

  record Line(String name, int count) {}
}

abstract class Base {
  void save() {}
}

interface Listener {
  void changed();

  default void closed() {}
}
