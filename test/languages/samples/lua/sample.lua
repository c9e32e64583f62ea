local json = require("cjson")
local Base = require "shop.base"

local LIMIT <const> = 10
local Cart = {}
Cart.__index = Cart
registry = {}

--- Rounds to cents.
local function round(value)
  local scaled = value * 100
  return math.floor(scaled) / 100
end

-- Makes a cart.
function Cart.new(owner)
  local self = setmetatable(Base.new(), Cart)
  self.owner = owner
  return self
end

function Cart:total()
  local sum = 0
  for _, item in ipairs(self.items) do
    sum = sum + item.price
  end
  return round(sum)
end

function Cart:encode(round)
  local function wrap(text)
    return round(text)
  end
  return wrap(json.encode(self:total()))
end

Cart.is_full = function(cart)
  return #cart.items >= LIMIT
end

local handlers = {
  retries = 3,
  open = function() return Cart.new("guest") end,
  ["on close"] = function(cart) cart:encode() end,
}

function shop.util.trim(text)
  return text
end

describe("cart", function()
  it("starts empty", function()
    assert(handlers.open())
  end)
end)

return Cart
