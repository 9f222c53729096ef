-- 32-bit MurmurHash2, for filters that are shared with Java services. Results are signed.

-- The low 32 bits of the product with Murmur's constant, in halves so that a double holds each exactly.
---@param x integer
---@return integer
local function murmurMultiply(x)
  return bit.tobit(x * 0xE995 + bit.lshift(bit.tobit(x * 0x5BD1), 16))
end

---@param text string
---@param seed integer
---@return integer
local function murmur2(text, seed)
  local hash, whole = bit.bxor(seed, #text), #text - #text % 4
  for i = 1, whole, 4 do
    local word = murmurMultiply((struct.unpack('<i4', text, i)))
    hash = bit.bxor(murmurMultiply(hash), murmurMultiply(bit.bxor(word, bit.rshift(word, 24))))
  end
  if whole < #text then
    hash = murmurMultiply(bit.bxor(hash, (struct.unpack('<I' .. (#text - whole), text, whole + 1))))
  end
  hash = murmurMultiply(bit.bxor(hash, bit.rshift(hash, 13)))
  return bit.bxor(hash, bit.rshift(hash, 15))
end
