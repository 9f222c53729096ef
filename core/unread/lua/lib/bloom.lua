-- Ids in a Bloom filter: the scheme "bloom". The bits start at byte 0. After them come 12 bytes of geometry:
-- "URBF", the format version, the hash, the number of hashes (2 bytes) and of bits (4 bytes).

local bloom = { keyField = 'filterKey' }

local TRAILER = '>c4BBI2I4'
local SHA1, JEDIS_MURMUR = 1, 2
local newBits, newHashes, newHash = tonumber(ARGV[7]), tonumber(ARGV[8]), ARGV[9] == 'sha1' and SHA1 or JEDIS_MURMUR

---@param list List
---@return boolean present
function bloom.load(list)
  local filter = typedRead('a filter', 'GETRANGE', list.filterKey, '0', '131084')
  list.filter = filter ~= '' and filter or nil
  return filter ~= ''
end

-- A filter's own geometry, or the settings' for one that has none.
---@param list List
---@return integer bits, integer hashes, integer hash, boolean recorded
local function geometry(list)
  local filter = list.filter or ''
  if #filter > 12 and sub(filter, -12, -9) == 'URBF' then
    local _, version, hash, hashes, bits = struct.unpack(TRAILER, filter, #filter - 11)
    if version ~= 1 then
      fail('DAMAGED', "filter '" .. list.filterKey .. "' has format version " .. version .. '; upgrade to read it')
    elseif floor((bits + 7) / 8) + 12 ~= #filter or hashes < 1 or hashes > 64 or hash < 1 or hash > 2 then
      fail('DAMAGED', "filter '" .. list.filterKey .. "' has a damaged geometry record")
    end
    return bits, hashes, hash, true
  elseif #filter > floor((newBits + 7) / 8) then
    fail('DAMAGED', "filter '" .. list.filterKey .. "' is longer than the Bloom settings allow; check [bloom]")
  end
  return newBits, newHashes, newHash, false
end

-- With sha1, a cubic in i over four words of the digest. Plain double hashing has so few patterns in a
-- filter this small that it misses the error rate by more than half.
---@param id string
---@param bits integer
---@param hashes integer
---@param hash integer
---@return integer[]
local function offsets(id, bits, hashes, hash)
  local found = {}
  if hash == SHA1 then
    local hex = redis.sha1hex(id)
    local a, b = tonumber(sub(hex, 1, 8), 16), tonumber(sub(hex, 9, 16), 16)
    local c, d = tonumber(sub(hex, 17, 24), 16), tonumber(sub(hex, 25, 32), 16)
    for i = 0, hashes - 1 do
      found[i + 1] = (a + i * (b + i * (c + i * d))) % 2147483647 % bits
    end
  else
    local first = murmur2(id, 0)
    local step = murmur2(id, first)
    for i = 0, hashes - 1 do
      found[i + 1] = math.abs(bit.tobit(first + i * step)) % bits
    end
  end
  return found
end

-- The offsets of the id's bits that are still 0.
---@param filter string
---@param wanted integer[]
---@return integer[]
local function unset(filter, wanted)
  local missing = {}
  for i = 1, #wanted do
    local offset = wanted[i]
    local within = offset % 8
    local mask = 2 ^ (7 - within)
    if (byte(filter, (offset - within) / 8 + 1) or 0) % (mask + mask) < mask then
      missing[#missing + 1] = offset
    end
  end
  return missing
end

-- Writes the filter at its full size, in one allocation, from its bits so far.
---@param list List
---@param start string
---@param ttl number?
local function writeWhole(list, start, ttl)
  local padding = string.rep('\0', floor((newBits + 7) / 8) - #start)
  setFor(list.filterKey, start .. padding .. struct.pack(TRAILER, 'URBF', 1, newHash, newHashes, newBits), ttl)
end

---@param list List
---@param id string
---@return boolean
function bloom.has(list, id)
  return #unset(list.filter, offsets(id, geometry(list))) == 0
end

---@param list List
---@param id string
---@return boolean new
function bloom.add(list, id)
  local bits, hashes, hash, recorded = geometry(list)
  local missing = unset(list.filter or '', offsets(id, bits, hashes, hash))
  if #missing == 0 then
    return false
  end
  if not recorded and not foreignFilter then
    writeWhole(list, list.filter or '')
  end
  local words = {}
  for i = 1, #missing do
    words[4 * i - 3], words[4 * i - 2], words[4 * i - 1], words[4 * i] = 'SET', 'u1', missing[i], '1'
  end
  call('BITFIELD', list.filterKey, unpack(words))
  return true
end

---@param list List
---@param ids string[]
---@param ttl number?
function bloom.create(list, ids, ttl)
  local bytes, size = {}, floor((newBits + 7) / 8)
  for i = 1, size do
    bytes[i] = 0
  end
  for _, id in ipairs(ids) do
    local wanted = offsets(id, newBits, newHashes, newHash)
    for i = 1, newHashes do
      local within = wanted[i] % 8
      local at, mask = (wanted[i] - within) / 8 + 1, 2 ^ (7 - within)
      if bytes[at] % (mask + mask) < mask then
        bytes[at] = bytes[at] + mask
      end
    end
  end
  local pieces = {}
  for first = 1, size, 500 do
    pieces[#pieces + 1] = string.char(unpack(bytes, first, min(first + 499, size)))
  end
  writeWhole(list, table.concat(pieces), ttl)
end
