package shop

import shop.money.Money
import shop.log.Logger as Log

const val RATE = 0.2

typealias Id = String

interface Priced { fun price(): Money }

enum class Tone {
  DARK,
  LIGHT,
}

/** A cart. */
class Cart
@Inject
constructor(private val owner: Id, size: Int) : Priced {
  private val items = mutableListOf<Id>()
  val isEmpty: Boolean
    get() = items.isEmpty()

  init {
    Log.info(owner)
  }

  /** Sums. */
  @Throws(Error::class)
  override fun price(): Money {
    val twice = { RATE: Int -> RATE * 2 }
    items.clear()
    return tax(amount = sum())
  }

  fun sum() = 0

  fun clear() {}

  companion object {
    fun create() = Cart("", Tone.DARK.ordinal)
  }
}

object Registry {
  val shared by lazy { Cart.create() }
}

fun tax(amount: Int) = amount * RATE

fun String.slug(): String = lowercase()
