-- Counts messages, each id once per list.
--
-- Per message: its type, its id, and its time in Unix milliseconds or "" for now.
-- Reply per message: {state, count}. The state is 1 for a new id, 0 for a repeat, and -1 for a message that is
-- older than the retention. If the caller keeps the count, a new id gives {1, 0, lifetime in ms, 1 if the list is new}.
--
-- A server checks memory only at a script's first write, and only if that write can grow. Here it always can,
-- so a full server refuses the message before anything has changed.

-- The arguments that every list script starts with, and the loop over its lists.
--
--   ARGV[1]  the caller's time, Unix milliseconds     ARGV[6]  cap
--   ARGV[2]  the keys of each list, one letter each   ARGV[7]  bits in a new filter
--   ARGV[3]  the fleet's default scheme               ARGV[8]  hashes in a new filter
--   ARGV[4]  retention, milliseconds                  ARGV[9]  its hash: sha1 or jedis-murmur
--   ARGV[5]  expiry: renew or fixed
--
-- The letters are "sbcpn" for a whole list: set, Bloom filter, counter, packed value, pin. Without "c" the
-- caller keeps the count elsewhere. "B" is another service's filter, and "t" is a staging key.

local call, floor, min, max = redis.call, math.floor, math.min, math.max
local sub, byte = string.sub, string.byte

local now, letters, defaultScheme = tonumber(ARGV[1]), ARGV[2], ARGV[3]
local retention, renews, cap = tonumber(ARGV[4]), ARGV[5] == 'renew', tonumber(ARGV[6])
local SETTINGS = 9

if #ARGV < SETTINGS or not (now and retention and cap) or retention < 1 or cap < 2 or cap > 1000 then
  return redis.error_reply('BADARG the first nine arguments must be the time and the settings')
end

local serverTime = call('TIME')
local serverNow = serverTime[1] * 1000 + floor(serverTime[2] / 1000)
-- A clock that runs ahead would expire packed ids early. Small leads are ignored and large ones refused.
if now > serverNow + 300000 then
  return redis.error_reply(string.format(
    "CLOCK the caller's clock is %d seconds ahead of the server's", (now - serverNow) / 1000))
end
now = min(now, serverNow)

---@class List
---@field type string
---@field setKey string?
---@field filterKey string?
---@field counterKey string?
---@field packedKey string?
---@field pinKey string?
---@field stagingKey string?

---@param code string
---@param text string
local function fail(code, text)
  error(code .. ' ' .. text, 0)
end

-- tostring would write a large number with an exponent.
---@param number number
---@return string
local function digits(number)
  return string.format('%d', number)
end

-- A read that names the key if it holds the wrong type. Nothing rolls back, so every key is read before any write.
---@param expected string
---@param command string
---@param key string
---@return any
local function typedRead(expected, command, key, ...)
  local reply = redis.pcall(command, key, ...)
  if type(reply) == 'table' and reply.err then
    if string.find(reply.err, 'WRONGTYPE', 1, true) then
      fail('WRONGTYPE', "key '" .. key .. "' holds a " .. call('TYPE', key).ok .. ', not ' .. expected)
    end
    error(reply.err, 0)
  end
  return reply
end

-- SET that keeps a missing lifetime missing.
---@param key string
---@param value string
---@param ttl number? milliseconds
local function setFor(key, value, ttl)
  if ttl then
    call('SET', key, value, 'PX', digits(ttl))
  else
    call('SET', key, value)
  end
end

local slot = {}
for i = 1, #letters do
  slot[sub(letters, i, i)] = i
end
local foreignFilter = slot.B ~= nil
local setSlot, filterSlot, counterSlot = slot.s, slot.b or slot.B, slot.c
local packedSlot, pinSlot, stagingSlot = slot.p, slot.n, slot.t

-- Calls work(list, arguments...) for each list. A list's own arguments start with its type. The reply has one
-- element per list, and a list that fails has an error there and stops no other.
---@param width integer arguments per list, the type included
---@param work fun(list: List, ...: string): any
---@return table
local function eachList(width, work)
  local lists = #KEYS / #letters
  if lists % 1 ~= 0 or #ARGV ~= SETTINGS + lists * width then
    return redis.error_reply('BADARG the keys and the arguments do not describe the same lists')
  end
  local replies = {}
  for i = 0, lists - 1 do
    local keys, first = i * #letters, SETTINGS + i * width + 1
    local list = {
      type = ARGV[first],
      setKey = setSlot and KEYS[keys + setSlot],
      filterKey = filterSlot and KEYS[keys + filterSlot],
      counterKey = counterSlot and KEYS[keys + counterSlot],
      packedKey = packedSlot and KEYS[keys + packedSlot],
      pinKey = pinSlot and KEYS[keys + pinSlot],
      stagingKey = stagingSlot and KEYS[keys + stagingSlot],
      -- Naming what a load fills in sizes the table once.
      scheme = nil, dayLength = nil, othersNewest = nil,
    }
    local ok, reply = pcall(work, list, unpack(ARGV, first + 1, first + width - 1))
    if not ok then
      -- An error reply ends at a line break or a NUL, and key names may hold them.
      reply = { err = (string.gsub(type(reply) == 'table' and reply.err or tostring(reply), '%c', '?')) }
      -- A replica has changed no list, so the whole call can be sent again after the failover.
      if sub(reply.err, 1, 9) == 'READONLY ' or string.find(reply.err, '^@user_script: %d+: %-READONLY ') then
        return reply
      end
    end
    replies[i + 1] = reply
  end
  return replies
end

-- Ids in a Redis set: the schemes "set" and "set-counter".

local set = { keyField = 'setKey' }

---@param list List
---@return boolean present
function set.load(list)
  local size = typedRead('a set', 'SCARD', list.setKey)
  list.size = size > 0 and size or nil
  return size > 0
end

---@param list List
---@param id string
---@return boolean
function set.has(list, id)
  return call('SISMEMBER', list.setKey, id) == 1
end

---@param list List
---@param id string
---@param ttl number
---@return boolean new
function set.add(list, id, ttl)
  if call('SADD', list.setKey, id) == 0 then
    return false
  end
  call('PEXPIRE', list.setKey, digits(ttl))
  list.size = (list.size or 0) + 1
  return true
end

---@param list List
---@return string[] at most cap of the ids
function set.ids(list)
  return call('SRANDMEMBER', list.setKey, cap)
end

---@param list List
---@param ids string[]
function set.addAll(list, ids)
  for first = 1, #ids, 500 do
    call('SADD', list.setKey, unpack(ids, first, min(first + 499, #ids)))
  end
end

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

-- Ids in a Bloom filter: the scheme "bloom". The bits start at byte 0. After them come 12 bytes of geometry:
-- "URBF", the format version, the hash, the number of hashes (2 bytes) and of bits (4 bytes).

local bloom = { keyField = 'filterKey' }

local TRAILER = '>c4BBI2I4'
local SHA1, JEDIS_MURMUR = 1, 2
local SMALL_FILTER = 8192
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

---@param filter string
---@param offset integer
---@return boolean
local function isSet(filter, offset)
  local within = offset % 8
  return (byte(filter, (offset - within) / 8 + 1) or 0) % 2 ^ (8 - within) >= 2 ^ (7 - within)
end

-- A new filter at its full size, from its bits so far. Written at once, it takes one allocation.
---@param start string
---@return string
local function whole(start)
  local padding = string.rep('\0', floor((newBits + 7) / 8) - #start)
  return start .. padding .. struct.pack(TRAILER, 'URBF', 1, newHash, newHashes, newBits)
end

-- Sets bits in words of 48, which a Lua number holds exactly.
---@param words integer[]
---@param wanted integer[]
---@return boolean whether any was 0
local function setBits(words, wanted)
  local changed = false
  for i = 1, #wanted do
    local within = wanted[i] % 48
    local at, mask = (wanted[i] - within) / 48 + 1, 2 ^ (47 - within)
    if words[at] % (mask + mask) < mask then
      words[at], changed = words[at] + mask, true
    end
  end
  return changed
end

---@param list List
---@param id string
---@return boolean
function bloom.has(list, id)
  for _, offset in ipairs(offsets(id, geometry(list))) do
    if not isSet(list.filter, offset) then
      return false
    end
  end
  return true
end

---@param list List
---@param id string
---@param ttl number
---@return boolean new
function bloom.add(list, id, ttl)
  local bits, hashes, hash, recorded = geometry(list)
  local filter, wanted = list.filter or '', offsets(id, bits, hashes, hash)
  if not recorded and not foreignFilter then
    filter = whole(filter)
  end
  if bits <= SMALL_FILTER and not foreignFilter then
    -- One copy of a small filter is quicker than a BITFIELD. Its last word may reach into the geometry.
    local format = '>' .. string.rep('I6', math.ceil(bits / 48))
    local words = { struct.unpack(format, filter) }
    if not setBits(words, wanted) then
      return false
    end
    setFor(list.filterKey, struct.pack(format, unpack(words)) .. sub(filter, words[#words]), ttl)
    return true
  end

  local words = {}
  for _, offset in ipairs(wanted) do
    if not isSet(filter, offset) then
      local last = #words
      words[last + 1], words[last + 2], words[last + 3], words[last + 4] = 'SET', 'u1', digits(offset), '1'
    end
  end
  if #words == 0 then
    return false
  elseif not recorded and not foreignFilter then
    setFor(list.filterKey, filter)
  end
  call('BITFIELD', list.filterKey, unpack(words))
  call('PEXPIRE', list.filterKey, digits(ttl))
  return true
end

---@param list List
---@param ids string[]
---@param ttl number?
function bloom.create(list, ids, ttl)
  local words = {}
  for i = 1, math.ceil(newBits / 48) do
    words[i] = 0
  end
  for _, id in ipairs(ids) do
    setBits(words, offsets(id, newBits, newHashes, newHash))
  end
  for i = 1, #words do
    words[i] = struct.pack('>I6', words[i])
  end
  setFor(list.filterKey, whole(sub(table.concat(words), 1, floor((newBits + 7) / 8))), ttl)
end

-- Ids as 24-bit fingerprints in one string per user: the scheme "packed". Numbers are big-endian.
--
--   value  version (1 byte), length of a day in ms (5), entries
--   entry  length of the type (1), type, length of the body (2), body
--   body   newest day (5), number of runs (1), runs, fingerprints (3 each); both oldest first
--   run    3 bytes: days before the newest (4 bits), carried count (10 bits), fingerprints (10 bits)
--
-- An id lasts for the rest of its day and seven more, so none is dropped before the retention has passed.

local packed = { keyField = 'packedKey' }

local DAYS_KEPT = 8
local newDayLength = math.ceil(retention / 7)

---@class Run
---@field day integer
---@field ids integer
---@field carried integer

---@class Entry
---@field runs Run[]
---@field prints string

---@param list List
local function damaged(list)
  fail('DAMAGED', "the packed value '" .. list.packedKey .. "' is damaged, and was left alone")
end

-- The entry that a body holds, less the days that have passed.
---@param list List
---@param body string
---@param dayLength integer
---@return Entry
function packed.decode(list, body, dayLength)
  local newest, runCount, at = struct.unpack('>I5B', body)
  if runCount < 1 or runCount > DAYS_KEPT or #body < 6 + 3 * runCount then
    damaged(list)
  end
  local oldestKept = floor(now / dayLength) - DAYS_KEPT + 1
  local runs, total, passed, lastAge = {}, 0, 0, DAYS_KEPT
  for _ = 1, runCount do
    local high, middle, low = byte(body, at, at + 2)
    local age, ids = (high - high % 16) / 16, middle % 4 * 256 + low
    local carried = high % 16 * 64 + (middle - middle % 4) / 4
    if age >= lastAge or ids + carried == 0 then
      damaged(list)
    end
    if newest - age >= oldestKept then
      runs[#runs + 1] = { day = newest - age, ids = ids, carried = carried }
    else
      passed = passed + ids
    end
    total, lastAge, at = total + ids, age, at + 3
  end
  if lastAge ~= 0 or #body ~= at - 1 + 3 * total then
    damaged(list)
  end
  return { runs = runs, prints = sub(body, at + 3 * passed) }
end

---@param entry Entry
---@return string body
function packed.encode(entry)
  local runs = entry.runs
  local newest = runs[#runs].day
  local head = struct.pack('>I5B', newest, #runs)
  for i = 1, #runs do
    head = head .. struct.pack('>I3', (newest - runs[i].day) * 1048576 + runs[i].carried * 1024 + runs[i].ids)
  end
  return head .. entry.prints
end

---@param entry Entry
---@return integer
function packed.total(entry)
  local total = 0
  for _, run in ipairs(entry.runs) do
    total = total + run.ids + run.carried
  end
  return total
end

-- The version and the length of a day come before the entries.
local FIRST_ENTRY = 7

-- Reads the user's value and checks its frame, copying nothing. Entries of other types that have wholly expired
-- are cut out. Gives the value, and where this type's entry and its body start and where the next entry does.
---@param list List
---@return string value, integer? entryAt, integer? bodyAt, integer? after
function packed.survey(list)
  local value = typedRead('a packed value', 'GETRANGE', list.packedKey, '0', '1048575')
  local size, version = #value, byte(value)
  if size == 0 then
    list.dayLength, list.othersNewest = newDayLength, 0
    return value
  elseif version > 1 then
    fail('DAMAGED', "the packed value '" .. list.packedKey .. "' has format version " .. version ..
      ', which this release cannot read; it was left alone')
  elseif version == 0 or size < FIRST_ENTRY or size > 1048575 then
    damaged(list)
  end
  local read, type = struct.unpack, list.type
  local dayLength, at = read('>I5', value, 2)
  if dayLength == 0 then
    damaged(list)
  end
  local oldestKept, lastPossible = floor(now / dayLength) - DAYS_KEPT + 1, 2 ^ 53 / dayLength - 1
  local othersNewest, ourAt, ourBodyAt, ourEnd = 0, nil, nil, nil
  while at <= size do
    local nameLength = byte(value, at)
    local bodyAt = at + nameLength + 3
    if nameLength == 0 or bodyAt + 8 > size then
      damaged(list)
    end
    local bodyLength, newest = read('>I2I5', value, bodyAt - 2)
    local after = bodyAt + bodyLength
    if bodyLength < 9 or after > size + 1 or newest > lastPossible then
      damaged(list)
    end
    if nameLength == #type and sub(value, at + 1, at + nameLength) == type then
      ourAt, ourBodyAt, ourEnd = at, bodyAt, after
    elseif newest < oldestKept then
      value, size, after = sub(value, 1, at - 1) .. sub(value, after), size - (after - at), at
    elseif newest > othersNewest then
      othersNewest = newest
    end
    at = after
  end
  list.dayLength, list.othersNewest = dayLength, othersNewest
  return value, ourAt, ourBodyAt, ourEnd
end

-- Decodes this type's entry from a survey. The other types' entries are kept as text.
---@param list List
---@param value string
---@param entryAt integer?
---@param bodyAt integer?
---@param after integer?
---@return boolean present
function packed.take(list, value, entryAt, bodyAt, after)
  if not entryAt then
    list.others = sub(value, FIRST_ENTRY)
    return false
  end
  local entry = packed.decode(list, sub(value, bodyAt, after - 1), list.dayLength)
  list.entry, list.others = #entry.runs > 0 and entry or nil, sub(value, FIRST_ENTRY, entryAt - 1) .. sub(value, after)
  return list.entry ~= nil
end

---@param list List
---@return boolean present
function packed.load(list)
  return packed.take(list, packed.survey(list))
end

-- When the entry's newest day passes, in the caller's time.
---@param list List
---@return integer
function packed.expiresAt(list)
  return (list.entry.runs[#list.entry.runs].day + DAYS_KEPT) * list.dayLength
end

-- Writes the value back with list.entry, or without this type if that is nil.
---@param list List
function packed.save(list)
  local ours, ends = '', (list.othersNewest + DAYS_KEPT) * list.dayLength
  if list.entry then
    local body = packed.encode(list.entry)
    ours, ends = struct.pack('>Bc0I2', #list.type, list.type, #body) .. body, max(ends, packed.expiresAt(list))
  elseif list.others == '' then
    call('UNLINK', list.packedKey)
    return
  end
  if 6 + #list.others + #ours > 1048575 then
    fail('BADARG', "the packed value '" .. list.packedKey .. "' would pass 1 MiB; the user has too many types")
  end
  setFor(list.packedKey, struct.pack('>BI5', 1, list.dayLength) .. list.others .. ours, ends - now)
end

---@param id string
---@return string
local function fingerprint(id)
  return struct.pack('>I3', tonumber(sub(redis.sha1hex(id), 1, 6), 16))
end

---@param prints string
---@param wanted string
---@return integer? index from 0
local function findPrint(prints, wanted)
  local at = string.find(prints, wanted, 1, true)
  while at and at % 3 ~= 1 do
    at = string.find(prints, wanted, at + 1, true)
  end
  return at and (at - 1) / 3
end

-- The run of a day, made if it is missing, and the number of fingerprints up to its end.
---@param entry Entry
---@param day integer
---@return Run, integer
local function runOf(entry, day)
  local runs, before = entry.runs, 0
  for i = 1, #runs + 1 do
    if not runs[i] or runs[i].day > day then
      table.insert(runs, i, { day = day, ids = 0, carried = 0 })
    end
    before = before + runs[i].ids
    if runs[i].day == day then
      return runs[i], before
    end
  end
end

-- Drops the oldest until cap are left, and then the runs that are empty or too old to encode.
---@param entry Entry
local function settle(entry)
  local runs, excess = entry.runs, packed.total(entry) - cap
  local oldestKept, i = runs[#runs].day - DAYS_KEPT + 1, 1
  while runs[i] do
    local run = runs[i]
    local drop = run.day < oldestKept and run.ids + run.carried or excess
    if drop > 0 then
      local carried = min(drop, run.carried)
      local ids = min(drop - carried, run.ids)
      run.carried, run.ids, excess = run.carried - carried, run.ids - ids, excess - carried - ids
      entry.prints = sub(entry.prints, 3 * ids + 1)
    end
    if run.ids + run.carried == 0 then
      table.remove(runs, i)
    else
      i = i + 1
    end
  end
end

-- After a change of retention, dates every entry of the value again by the end of its old days.
---@param list List
local function adoptDayLength(list)
  local old = list.dayLength
  local function redated(entry)
    local fresh = { runs = {}, prints = entry.prints }
    for _, run in ipairs(entry.runs) do
      local target = runOf(fresh, floor(min(now, (run.day + 1) * old - 1) / newDayLength))
      target.ids, target.carried = target.ids + run.ids, target.carried + run.carried
    end
    settle(fresh)
    fresh = packed.decode(list, packed.encode(fresh), newDayLength)
    return #fresh.runs > 0 and fresh or nil
  end
  local others, newest, at = '', 0, 1
  while at <= #list.others do
    local name, body
    name, body, at = struct.unpack('>Bc0I2c0', list.others, at)
    local entry = redated(packed.decode(list, body, old))
    if entry then
      body = packed.encode(entry)
      others = others .. struct.pack('>Bc0I2', #name, name, #body) .. body
      newest = max(newest, entry.runs[#entry.runs].day)
    end
  end
  list.entry = list.entry and redated(list.entry)
  list.dayLength, list.others, list.othersNewest = newDayLength, others, newest
end

---@param list List
---@param id string
---@return boolean
function packed.has(list, id)
  return findPrint(list.entry.prints, fingerprint(id)) ~= nil
end

-- The usual message without decoding: a new id for an entry that has a run for today and none that has passed.
-- Anything else, a damaged entry too, changes nothing and is packed.add's to deal with.
---@param list List
---@param id string
---@param value string
---@param bodyAt integer?
---@param after integer?
---@return integer? count
function packed.append(list, id, value, bodyAt, after)
  if not bodyAt or list.dayLength ~= newDayLength then
    return nil
  end
  local today = floor(now / newDayLength)
  local newest, runCount, runsAt = struct.unpack('>I5B', value, bodyAt)
  local printsAt = runsAt + 3 * runCount
  if newest ~= today or runCount < 1 or printsAt > after or #value > 1048572 then
    return nil
  end
  local ids, count, lastAge, first, last = 0, 0, DAYS_KEPT, nil, nil
  for at = runsAt, printsAt - 3, 3 do
    local high, middle, low = byte(value, at, at + 2)
    last = high * 65536 + middle * 256 + low
    local age, held = (high - high % 16) / 16, last % 1024
    local total = held + (last % 1048576 - held) / 1024
    if age >= lastAge or total == 0 then
      return nil
    end
    ids, count, lastAge, first = ids + held, count + total, age, first or last
  end
  local mark, prints = fingerprint(id), sub(value, printsAt, after - 1)
  if lastAge ~= 0 or #prints ~= 3 * ids or count > cap or findPrint(prints, mark) then
    return nil
  end
  local ttl = (max(today, list.othersNewest) + DAYS_KEPT) * newDayLength - now
  if count < cap then
    setFor(list.packedKey, sub(value, 1, bodyAt - 3) .. struct.pack('>I2', after - bodyAt + 3) ..
      sub(value, bodyAt, printsAt - 4) .. struct.pack('>I3', last + 1) .. prints .. mark .. sub(value, after), ttl)
    return count + 1
  elseif first % 1048576 < 2 or first % 1048576 >= 1024 then
    return nil
  end
  -- At the cap the oldest fingerprint makes way.
  local runs = runCount == 1 and sub(value, runsAt, printsAt - 1) or
    struct.pack('>I3', first - 1) .. sub(value, runsAt + 3, printsAt - 4) .. struct.pack('>I3', last + 1)
  setFor(list.packedKey, sub(value, 1, runsAt - 1) .. runs .. sub(prints, 4) .. mark .. sub(value, after), ttl)
  return cap
end

-- Adds the id, or moves a repeat forward, and saves. `at` is nil for a message of this moment.
---@param list List
---@param id string
---@param at number?
---@return boolean new
function packed.add(list, id, at)
  if list.dayLength ~= newDayLength then
    adoptDayLength(list)
  end
  local entry = list.entry or { runs = {}, prints = '' }
  local runs, day = entry.runs, floor((at or now) / newDayLength)
  if not at and #runs > 0 then
    -- A clock that stepped back must not date a message before the ones that came earlier.
    day = max(day, runs[#runs].day)
  end
  local mark, prints = fingerprint(id), entry.prints
  local index = findPrint(prints, mark)
  if index then
    local i, upTo = 1, runs[1].ids
    while upTo <= index do
      i, upTo = i + 1, upTo + runs[i + 1].ids
    end
    if runs[i].day > day or (runs[i].day == day and index == upTo - 1) then
      return false
    end
    runs[i].ids, prints = runs[i].ids - 1, sub(prints, 1, 3 * index) .. sub(prints, 3 * index + 4)
  end
  local run, upTo = runOf(entry, day)
  run.ids = run.ids + 1
  entry.prints = 3 * upTo == #prints and prints .. mark or sub(prints, 1, 3 * upTo) .. mark .. sub(prints, 3 * upTo + 1)
  settle(entry)
  list.entry = entry
  packed.save(list)
  return index == nil
end

-- Makes list.entry from some ids and a count, dated so that it outlasts `ttl` by less than a day. Does not save.
---@param list List
---@param ids string[]
---@param count integer
---@param ttl number?
function packed.build(list, ids, count, ttl)
  local prints, dayLength = {}, list.dayLength
  count = min(count, cap)
  for i = 1, min(#ids, count) do
    prints[i] = fingerprint(ids[i])
  end
  local today = floor(now / dayLength)
  -- A lifetime that came from a packed entry ends on a day's edge. The slack keeps it from gaining a day.
  local lastDay = ttl and floor((now + ttl - min(1000, dayLength / 10)) / dayLength) or today + 7
  local day = min(today, max(today, lastDay) - 7)
  list.entry = { runs = { { day = day, ids = #prints, carried = count - #prints } }, prints = table.concat(prints) }
end

-- Forgets the ids, and carries their number on each day.
---@param list List
function packed.forget(list)
  for _, run in ipairs(list.entry.runs) do
    run.carried, run.ids = run.carried + run.ids, 0
  end
  list.entry.prints = ''
  packed.save(list)
end

-- What the stored keys mean. Stored data alone decides a list's scheme, so writers need no lock or restart
-- while lists are migrated.

---@class Scheme
---@field holder table where it remembers ids
---@field counted boolean whether a counter gives its count

---@type table<string, Scheme>
local schemes = {
  ['set'] = { holder = set, counted = false },
  ['set-counter'] = { holder = set, counted = true },
  ['bloom'] = { holder = bloom, counted = true },
  ['packed'] = { holder = packed, counted = false },
}

if not schemes[defaultScheme] then
  return redis.error_reply('BADARG unknown default scheme')
end

---@param list List
---@return boolean present
local function loadCounter(list)
  local text = typedRead('a counter', 'GET', list.counterKey)
  if text and (#text > 15 or not string.find(text, '^%d+$')) then
    fail('DAMAGED', "counter '" .. list.counterKey .. "' does not hold a count")
  end
  list.counter = text and tonumber(text) or nil
  return text ~= false
end

-- Reads the keys that are the list's alone.
---@param list List
---@return boolean whether there is none, so that the list may be in the user's packed value
local function loadOwnKeys(list)
  -- The likeliest key is read first, and reading stops once as many are found as exist.
  local left = list.counterKey and call('EXISTS', list.setKey, list.filterKey, list.counterKey) or 3
  local setFirst = left == 1 or (left == 2 and defaultScheme ~= 'bloom')
  left = setFirst and set.load(list) and left - 1 or left
  left = left > 0 and list.counterKey and loadCounter(list) and left - 1 or left
  if left > 0 and list.filterKey and bloom.load(list) then
    list.scheme, left = schemes.bloom, left - 1
  end
  if left > 0 and list.setKey and not setFirst then
    set.load(list)
  end
  if list.size and not list.scheme then
    local counted = list.counter or (not list.counterKey and defaultScheme ~= 'set')
    list.scheme = counted and schemes['set-counter'] or schemes.set
  end
  return not list.scheme and not list.counter and list.packedKey ~= nil
end

-- Reads the list. list.scheme stays nil if no ids are held: nothing is stored, or a counter alone.
---@param list List
local function load(list)
  if loadOwnKeys(list) and packed.load(list) then
    list.scheme = schemes.packed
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

---@param list List
---@return integer
local function countOf(list)
  if list.entry then
    return min(cap, packed.total(list.entry))
  end
  return list.counter or (list.scheme == schemes.set and list.size) or 0
end

---@param key string
---@return number? milliseconds, nil if the key is missing or never expires
local function ttlOf(key)
  local ttl = call('PTTL', key)
  return ttl >= 0 and max(ttl, 1) or nil
end

-- The remaining lifetime of whatever gives the list's count, as it was when first asked for.
---@param list List
---@return number?
local function lifetimeOf(list)
  if list.entry then
    return packed.expiresAt(list) - now
  end
  local key = list.counter and list.counterKey or list.scheme and list[list.scheme.holder.keyField]
  list.lifetime = list.lifetime or (key and ttlOf(key))
  return list.lifetime
end


return eachList(3, function(list, id, time)
  if id == '' or #id > 1024 or list.type == '' or #list.type > 128 or (time ~= '' and not tonumber(time)) then
    fail('BADARG', 'an id needs 1 to 1024 bytes, a type 1 to 128, and a time must be a number')
  end
  local at = time ~= '' and min(tonumber(time), now) or nil
  local life = at and retention - (now - at) or retention
  if loadOwnKeys(list) then
    local value, entryAt, bodyAt, after = packed.survey(list)
    local count = not at and packed.append(list, id, value, bodyAt, after)
    if count then
      return { 1, count }
    end
    list.scheme = packed.take(list, value, entryAt, bodyAt, after) and schemes.packed or nil
  end
  if life <= 0 then
    return { -1, countOf(list) }
  end
  local scheme = list.scheme or nextScheme(list)

  if scheme == schemes.packed then
    if list.counter then
      packed.load(list)
      list.entry = nil
      if list.counter > 0 then
        packed.build(list, {}, list.counter, ttlOf(list.counterKey))
      end
    end
    local new = packed.add(list, id, at)
    if list.counter then
      call('UNLINK', list.counterKey)
    end
    return { new and 1 or 0, countOf(list) }
  end

  local ttl = life
  if at or not renews then
    local remaining = lifetimeOf(list)
    ttl = remaining and (renews and max(remaining, life) or remaining) or life
  end
  -- The ids get their lifetime first, so that they never outlast the counter.
  if not scheme.holder.add(list, id, ttl) then
    return { 0, countOf(list) }
  elseif not scheme.counted then
    return { 1, list.size }
  elseif not list.counterKey then
    return { 1, 0, ttl, list.scheme and 0 or 1 }
  end
  local count = (list.counter or 0) + 1
  setFor(list.counterKey, digits(count), ttl)
  return { 1, count }
end)
