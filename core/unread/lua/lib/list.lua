-- What the stored keys mean. Stored data alone decides a list's scheme, so writers need no lock or restart
-- while lists are migrated.

--#include lib/call.lua
--#include lib/set.lua
--#include lib/murmur.lua
--#include lib/bloom.lua
--#include lib/packed.lua
--#include lib/timed.lua

---@class Scheme
---@field holder table where it remembers ids
---@field counted boolean whether a counter gives its count
---@field hasEntry boolean? whether its lists are entries in the user's key
---@field most integer? where its counts stop

---@type table<string, Scheme>
local schemes = {
  ['set'] = { holder = set, counted = false },
  ['set-counter'] = { holder = set, counted = true },
  ['bloom'] = { holder = bloom, counted = true },
  ['packed'] = { holder = packed, counted = false, hasEntry = true, most = cap },
  ['timed'] = { holder = timed, counted = false, hasEntry = true },
}

if not schemes[defaultScheme] then
  return redis.error_reply('BADARG unknown default scheme')
end

-- A service that lowers its counters with DECR can take one below zero, which counts as zero. One that holds no count
-- fails the list, unless that is about to be read or repaired. It is then taken for its whole number, or as missing.
---@param list List
---@return boolean present
local function loadCounter(list)
  local text = typedRead('a counter', 'GET', list.counterKey)
  list.counter = text and tonumber(text) or nil
  if text and (#text > 15 or not string.find(text, '^%-?%d+$')) then
    if not list.lenient then
      fail('DAMAGED', "counter '" .. list.counterKey .. "' does not hold a count, but '" .. sub(text, 1, 40) .. "'")
    end
    list.badCounter = true
    list.counter = #text <= 15 and tonumber(string.match(text, '^%s*(%d+)%.?%d*%s*$') or '') or nil
  end
  return text ~= false
end

---@param key string
---@return number? milliseconds, nil if the key is missing or never expires
local function ttlOf(key)
  local ttl = call('PTTL', key)
  return ttl >= 0 and max(ttl, 1) or nil
end

-- Whether a writer of plain sets has started the set beside a counter that was alone. Our scripts never let a counted
-- set outlast its counter, so that one does. So can one that another writer keeps with the counter, but its size then
-- gives it away.
---@param list List
---@return boolean
local function setIsUncounted(list)
  local serviceLowersIt = defaultScheme == 'set-counter' and sub(list.counterKey, 1, 4) ~= 'ur:{'
  if defaultScheme ~= 'set' and (list.size == list.counter or (list.size > list.counter and serviceLowersIt)) then
    return false
  end
  local ofCounter, ofSet = ttlOf(list.counterKey), ttlOf(list.setKey)
  return ofCounter ~= nil and (not ofSet or ofSet > ofCounter + 50)
end

-- For the one of a set and its counter that must end first. Moving a slot shifts each key's end a little.
---@param ttl number
---@return number
local function clearlyShorter(ttl)
  return ttl - min(5000, math.floor(ttl / 5))
end

-- Reads the keys that are the list's alone.
---@param list List
---@return boolean whether there is none
local function loadOwnKeys(list)
  -- One EXISTS says how many of the keys there are. They are then read, the likeliest first, until that many are found.
  local left = list.counterKey and call('EXISTS', list.setKey, list.filterKey, list.counterKey) or 3
  local setFirst = left == 1 or (left == 2 and defaultScheme ~= 'bloom')
  if setFirst and set.load(list) then
    left = left - 1
  end
  if left > 0 and list.counterKey and loadCounter(list) then
    left = left - 1
  end
  if left > 0 and list.filterKey and bloom.load(list) then
    list.scheme, left = schemes.bloom, left - 1
  end
  if left > 0 and list.setKey and not setFirst then
    set.load(list)
  end
  if list.size and not list.scheme then
    local counted = list.counter or (not list.counterKey and defaultScheme ~= 'set')
    list.scheme = counted and schemes['set-counter'] or schemes.set
    if list.counter and list.counter > 0 and setIsUncounted(list) then
      list.counter, list.uncounted = list.counter + list.size, true
    end
  end
  return not (list.scheme or list.counter or list.badCounter)
end

---@param list List whose `field` is set
---@return Scheme|false that of its entry, if it has one
local function decodeField(list)
  if byte(list.field) == PACKED_FIELD then
    return packed.loadField(list) and schemes.packed
  end
  return setEntry(list, timed.decode(list, list.field)) and schemes.timed
end

-- Reads the list's part of the user's key, which is a packed value or a hash. Nothing may be written there without it.
---@param list List
---@return Scheme|false that of its entry, if it has one
local function loadEntry(list)
  local kind = call('TYPE', list.packedKey).ok
  list.entry, list.field, list.inString, list.inHash = nil, nil, kind == 'string', kind == 'hash'
  local value = kind ~= 'none' and not list.inHash and
    typedRead("a user's lists", 'GETRANGE', list.packedKey, '0', '1048575') or ''
  if packed.load(list, value) then
    return schemes.packed
  elseif not list.inHash then
    return false
  end
  local fields = call('HMGET', list.packedKey, list.type, '')
  list.userMarker = fields[2] and timed.decode(list, fields[2]).marker or nil
  list.field = fields[1] or nil
  return fields[1] and decodeField(list)
end

-- The other types' lists in the key that loadEntry has read. Those of a hash can be saved.
---@param list List
---@return List[]
local function entriesBeside(list)
  local others = packed.others(list)
  for _, other in ipairs(others) do
    other.scheme = schemes.packed
  end
  local fields = list.inHash and call('HGETALL', list.packedKey) or {}
  for i = 2, #fields, 2 do
    if fields[i - 1] ~= list.type then
      local other = { type = fields[i - 1], field = fields[i], packedKey = list.packedKey, inHash = true,
        userMarker = list.userMarker }
      other.scheme, others[#others + 1] = decodeField(other) or nil, other
    end
  end
  return others
end

-- Removes the list's entry, of either scheme.
---@param list List
local function dropEntry(list)
  list.entry = nil
  packed.save(list)
end

-- For a list that has keys of its own: notes whether a writer with older code started them beside an entry, or a set
-- beside a filter. A user's key or a filter that cannot be read takes no part in that.
---@param list List
local function findLeftovers(list)
  local sound, scheme = list.packedKey and call('EXISTS', list.packedKey) == 1
  if sound then
    sound, scheme = pcall(loadEntry, list)
  end
  if sound and scheme then
    list.scheme, list.leftovers = scheme, true
    list.counter, list.uncounted = list.uncounted and list.counter - list.size or list.counter, nil
  elseif list.filter and list.size and pcall(geometry, list) then
    list.leftovers = true
  end
end

-- Reads the list. list.scheme stays nil if nothing is stored, or a counter alone. The type "" has no keys of its own.
---@param list List
local function load(list)
  if list.type ~= '' and not loadOwnKeys(list) then
    findLeftovers(list)
  elseif list.packedKey then
    list.scheme = loadEntry(list) or nil
  end
end

-- The scheme in which a list without ids goes on: the user's pin, else the default.
---@param list List
---@return Scheme
local function nextScheme(list)
  local pin = list.pinKey and typedRead('a pin', 'GET', list.pinKey)
  local scheme = schemes[pin or defaultScheme]
  if not scheme then
    fail('DAMAGED', "pin '" .. list.pinKey .. "' names no scheme that this release knows")
  end
  local countIsElsewhere = not list.counterKey and defaultScheme ~= 'set'
  if (scheme == schemes.set and list.counter) or (countIsElsewhere and not scheme.counted) then
    return schemes['set-counter']
  end
  return scheme
end

-- The remaining lifetime of whatever gives the list's count, as it was when first asked for.
---@param list List
---@return number?
local function lifetimeOf(list)
  if list.entry then
    local ends = list.scheme.holder.expiresAt(list)
    return ends and ends - now
  end
  local key = list.counter and not list.uncounted and list.counterKey or
    list.scheme and list[list.scheme.holder.keyField]
  list.lifetime = list.lifetime or (key and ttlOf(key))
  return list.lifetime
end

-- Whether the writer of a set beside a filter also raises the counter. Our scripts give filter and counter one
-- lifetime, so it does if the counter's has been renewed with the set's.
---@param list List
---@return boolean
local function leftoversWereCounted(list)
  if not list.counter then
    return not list.counterKey
  end
  local ofSet, ofFilter, ofCounter = ttlOf(list.setKey), ttlOf(list.filterKey), ttlOf(list.counterKey)
  local renewal = ofSet and ofCounter and ofCounter - (ofFilter or 0) or 0
  return renewal > 10 and math.abs(ofCounter - ofSet) < renewal
end

-- Takes a list with leftovers as one. At most cap of the set's ids are looked at, and the others count as new.
---@param list List
---@return integer count, string[] the ids that only the set holds
local function union(list)
  local fresh, repeats = {}, 0
  for _, id in ipairs(list.size and set.ids(list) or {}) do
    if list.scheme.holder.has(list, id) then
      repeats = repeats + 1
    else
      fresh[#fresh + 1] = id
    end
  end
  local counter, size = max(0, list.counter or 0), list.size or 0
  if list.entry then
    local total = list.scheme.holder.total(list.entry) + max(counter, size) - repeats
    return min(list.scheme.most or total, total), fresh
  end
  return max(0, counter + (leftoversWereCounted(list) and 0 or size) - repeats), fresh
end

---@param list List
---@return integer
local function countOf(list)
  if list.leftovers then
    return (union(list))
  elseif list.entry then
    return min(list.scheme.most or math.huge, list.scheme.holder.total(list.entry))
  end
  return max(0, list.counter or (list.scheme == schemes.set and list.size) or 0)
end

---@param list List
---@param id string
---@return boolean?
local function holds(list, id)
  return list.scheme and list.scheme.holder.has(list, id) or (list.leftovers and list.size and set.has(list, id))
end
