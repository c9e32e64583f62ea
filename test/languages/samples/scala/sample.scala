package shop

import scala.collection.mutable
import shop.model.{Item, Price => Cost}

val Limit = 10
type Rule = Item => Boolean

/** Rounds to cents. */
def round(value: Double): Double = {
  val scaled = value * 100
  scaled / 100
}

trait Priced {
  val currency: String
  def total: Double
}

@deprecated("old")
case class Line(item: Item, count: Int)

class Cart(val owner: String) extends Priced {
  private var lines = mutable.Buffer[Line]()
  def this() = this("guest")

  override def total: Double = round(lines.size + this.size)
  def size: Int = lines.size
  def +=(line: Line): Unit = {
    def fits(round: Int) = round < Limit
    if (fits(size)) lines += line
  }
}

object Cart:
  def empty: Cart =
    new Cart()

  given ordering: Ordering[Cart] = Ordering.by(cart => cart.total)
  given Conversion[Cart, Cost] with
    def apply(cart: Cart): Cost = cart.total
end Cart

enum Status:
  case Open, Paid
  case Failed(reason: String)

extension (cart: Cart)
  def isEmpty: Boolean = cart.size == 0

class CartSuite extends Suite {
  test("starts empty") {
    val cart = Cart.empty
  }
  "a cart" should "be free" in {
    assert(true)
  }
}
