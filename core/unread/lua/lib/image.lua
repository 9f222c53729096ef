-- What the journal keeps of a list: an image to restore it from, and a mark that tells whether it has changed.

local INLINE_MEMBERS = 500

-- The ids that a change keeps of a set. Of one that is saved in pages they are the same each time, so that the image
-- can name them.
---@param list List
---@return string[]
local function idsToKeep(list)
  if list.size <= INLINE_MEMBERS then
    return set.ids(list)
  end
  local ids, cursor = {}, '0'
  repeat
    local page = call('SSCAN', list.setKey, cursor, 'COUNT', cap)
    cursor = page[1]
    -- A small set of numbers comes whole and in order, and its highest ids are the likeliest to be repeated.
    for i = #page[2], max(1, #page[2] - (cap - #ids) + 1), -1 do
      ids[#ids + 1] = page[2][i]
    end
  until cursor == '0' or #ids == cap
  return ids
end

-- A digest of what the list holds. The order of packed fingerprints is left out, since a mere repeat changes it.
---@param list List
---@return string
local function digestOf(list)
  local sum, text = 0, list.filter or ''
  if list.scheme == schemes.timed then
    text = text .. list.entry.retractions .. list.entry.prints
  elseif list.entry then
    local prints = list.entry.prints
    for at = 1, #prints, 3 do
      local high, middle, low = byte(prints, at, at + 2)
      sum = sum + high * 65536 + middle * 256 + low
    end
  end
  return sub(redis.sha1hex(struct.pack('>ddd', list.size or 0, list.counter or -1, sum) .. text), 1, 12)
end

-- In Unix milliseconds, or 0 for never.
---@param list List
---@return integer
local function expiryOf(list)
  local ttl = lifetimeOf(list)
  return ttl and now + ttl or 0
end

-- The digest knows only a set's size. So a saved one is followed by one of the members, which the set loses only
-- by being read.
---@param list List
---@param digest string
---@return boolean
local function wasRead(list, digest)
  return #digest > 12 and not set.has(list, sub(digest, 13))
end

-- A read leaves no sign in the digest if the list was empty, or if it was of all the user's types.
---@param list List
---@return integer
local function lastReadOf(list)
  if not list.inHash then
    return 0
  end
  local user = { type = '', packedKey = list.packedKey }
  local read = loadEntry(user) and findItem(user.entry, 'retractions', LAST_READ)
  local own = list.scheme == schemes.timed and list.entry.marker or 0
  return max(own, list.userMarker or 0, read and read.time or 0)
end

-- An empty count and expiry, or an empty digest, is not compared.
---@param list List
---@param count string
---@param expiry string
---@param slack string milliseconds
---@param digest string
---@return boolean
local function matchesMark(list, count, expiry, slack, digest)
  return (count == '' or (countOf(list) == tonumber(count) and math.abs(expiryOf(list) - expiry) <= tonumber(slack)))
    and (digest == '' or (sub(digest, 1, 12) == digestOf(list) and not wasRead(list, digest)))
end

-- The list as MessagePack, of version 2 if it is timed. Members of a set past INLINE_MEMBERS are the caller's to save,
-- in pages.
---@param list List
---@param withMembers boolean false if the change leaves the set as it is
---@param pagedSize integer? how many members the caller's pages hold at least, if the set has grown since
---@return string
local function imageOf(list, withMembers, pagedSize)
  local function ending(key)
    local ttl = ttlOf(key)
    return ttl and now + ttl or 0
  end
  local image = { v = 1, count = list.leftovers and countOf(list) or nil }
  if list.size then
    image.size, image.setEnds, image.setKept = pagedSize or list.size, ending(list.setKey), not withMembers or nil
    image.members = withMembers and list.size <= INLINE_MEMBERS and call('SMEMBERS', list.setKey) or nil
    image.sample = withMembers and not image.members and idsToKeep(list) or nil
  end
  if list.filter then
    if #list.filter > 131084 then
      fail('DAMAGED', "'" .. list.filterKey .. "' is too long to be a filter, and was left alone")
    end
    image.filter, image.filterEnds = list.filter, ending(list.filterKey)
  end
  if list.counter then
    image.counter, image.counterEnds = list.counter, ending(list.uncounted and list.setKey or list.counterKey)
  end
  if list.scheme == schemes.timed then
    image.v, image.timed = 2, timed.encode(list.entry)
  elseif list.entry then
    image.body, image.dayLength = packed.encode(list.entry), list.dayLength
  end
  return cmsgpack.pack(image)
end

-- What the list's keys take, with 32 bytes for each entry in the table of lifetimes. Nil if MEMORY is denied.
---@param list List
---@param withPacked boolean
---@return integer?
local function bytesOf(list, withPacked)
  local total = 0
  for _, key in pairs({ list.size and list.setKey, list.filter and list.filterKey, list.counter and list.counterKey,
    withPacked and list.packedKey or nil }) do
    local bytes = redis.pcall('MEMORY', 'USAGE', key, 'SAMPLES', key == list.packedKey and '128' or '5')
    if type(bytes) == 'table' then
      return nil
    end
    -- As in set_sizes.cpp.
    if key == list.setKey and bytes and list.size > 128 and bytes >= 24 * list.size then
      local version = not redis.VALKEY_VERSION and redis.REDIS_VERSION_NUM or 0
      bytes = bytes - list.size * (version >= 0x80000 and 13 or version >= 0x70200 and 19 or 0)
    end
    total = total + (bytes and bytes + 32 or 0)
  end
  return total
end
