import 'dart:math' as math;
import 'package:shop/item.dart' show Item;

const limit = 10;
final Map<String, int> stock = {};
int visits = 0;

typedef Rule = bool Function(Item item);

/// Rounds to cents.
double round(double value) {
  final scaled = value * 100;
  return math.max(0, scaled) / 100;
}

String get version => '1';

enum Status {
  open,
  paid;

  bool get isDone => this == paid;
}

mixin Logs {
  void log(String text) {}
}

abstract class Priced {
  double total();
}

@immutable
class Cart extends Priced with Logs {
  static const empty = 0;
  final List<Item> items;
  int _count = 0;

  Cart(this.items);
  const Cart.none() : items = const [];
  Cart.of(Item item) : items = [item] {
    log('made');
  }
  factory Cart.copy(Cart other) => Cart(other.items);
  factory Cart.other() = Cart.none;

  int get count => _count;
  set count(int value) {
    _count = value;
  }

  @override
  double total() {
    double price(Item item) => item.price;
    return round(items.map(price).length + this.count + limit);
  }

  bool operator ==(Object other) => other is Cart;

  (int, int) split({int limit = 2}) {
    for (final item in items) {
      add(item, round: limit);
    }
    return (limit, 0);
  }
}

extension Money on double {
  String get label => 'EUR $visits';
}

void main() {
  test('starts empty', () {
    Cart.none().total();
  });
}
