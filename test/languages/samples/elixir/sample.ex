defmodule Shop.Cart do
  @moduledoc """
  A cart.
  """
  use GenServer
  alias Shop.{Item, Price}
  alias Shop.Store, as: Db
  import Enum, only: [sum: 1]

  @limit 10
  @type t :: %__MODULE__{items: [Item.t()]}
  @callback priced(t) :: boolean

  defstruct items: [], owner: nil

  @doc "Sums the items."
  @spec total(t) :: number
  def total(%{items: []}), do: 0

  def total(cart) when is_map(cart) do
    prices = Enum.map(cart.items, &Price.of/1)
    prices |> sum() |> round_cents()
  end

  # Whether nothing more fits.
  def full?(cart), do: length(cart.items) >= @limit

  def empty do
    Db.save(%Item{})
  end

  defp round_cents(value) do
    empty = value * 100
    empty / 100
  end

  defmacro traced(call) do
    quote do: unquote(call)
  end

  defguard is_small(count) when count < @limit
  defdelegate size(cart), to: Db
  def left <~> right, do: total(left) + __MODULE__.total(right)

  defmodule Line do
    def new(item), do: {item, 1}
  end
end

defprotocol Priced do
  def price(thing)
end

defimpl Priced, for: Shop.Cart do
  def price(cart), do: Shop.Cart.total(cart)
end

defmodule Shop.CartTest do
  describe "total" do
    @tag :quick
    test "starts at zero", %{cart: cart} do
      assert Shop.Cart.total(cart) == 0
    end
  end
end
