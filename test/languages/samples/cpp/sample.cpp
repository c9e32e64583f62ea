#include <vector>

namespace shop {

using Id = int;
constexpr int kRate = 20;

enum class Tone { Dark, Light };

/// A cart.
template <class T>
class SHOP_API Cart : public Base {
  Q_OBJECT
 public:
  explicit Cart(int size) : size_(size) {}
  ~Cart();
  [[nodiscard]] int total(T item) const;
  const T &at(int index) const { return items_[index]; }
  bool operator==(const Cart &other) const = default;
  explicit operator bool() const { return this->size_; }

 private:
  int sum() const NOEXCEPT_IF(true) { return kRate; }
  std::vector<T> items_;
  int size_ = 0;
};

int tax(int amount) { return amount; }
double tax(double amount, Tone tone = Tone::Dark) { return amount; }

// Sums.
template <class T>
int Cart<T>::total(T item) const {
  Lock guard(mutex);
  auto twice = [](int kRate) { return 2 * kRate; };
  item.at(0);
  return twice(sum());
}

template <class T>
Cart<T>::~Cart() {}

}  // namespace shop

TEST(Cart, Taxes) { shop::tax(1); }
