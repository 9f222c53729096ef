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

-- The lists of the other types in a loaded value, with only their types and entries.
---@param list List
---@return List[]
function packed.others(list)
  local lists, at = {}, 1
  while at <= #list.others do
    local type, body
    type, body, at = struct.unpack('>Bc0I2c0', list.others, at)
    lists[#lists + 1] = { type = type, entry = packed.decode(list, body, list.dayLength) }
  end
  return lists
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

-- The run that has the fingerprint with that index, and the number of fingerprints up to its end.
---@param entry Entry
---@param index integer
---@return Run, integer
local function runWith(entry, index)
  local upTo = 0
  for _, run in ipairs(entry.runs) do
    upTo = upTo + run.ids
    if upTo > index then
      return run, upTo
    end
  end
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

-- Drops the oldest until cap are left, and then the runs that are empty. An entry spans eight days at most, so runs
-- before those join the first of them.
---@param entry Entry
local function settle(entry)
  local runs, excess = entry.runs, packed.total(entry) - cap
  local oldestKept, i = runs[#runs].day - DAYS_KEPT + 1, 1
  while runs[1].day < oldestKept do
    local run = table.remove(runs, 1)
    local target = runs[1].day <= oldestKept and runs[1] or runOf(entry, oldestKept)
    target.ids, target.carried = target.ids + run.ids, target.carried + run.carried
  end
  while runs[i] do
    local run = runs[i]
    if excess > 0 then
      local carried = min(excess, run.carried)
      local ids = min(excess - carried, run.ids)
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

-- Gives a value that holds no other type the caller's length of day, and dates its entry by the end of its old days.
---@param list List
local function adoptDayLength(list)
  local old, entry = list.dayLength, list.entry
  list.dayLength = newDayLength
  if entry then
    local fresh = { runs = {}, prints = entry.prints }
    for _, run in ipairs(entry.runs) do
      local target = runOf(fresh, floor(min(now, (run.day + 1) * old - 1) / newDayLength))
      target.ids, target.carried = target.ids + run.ids, target.carried + run.carried
    end
    settle(fresh)
    fresh = packed.decode(list, packed.encode(fresh), newDayLength)
    list.entry = #fresh.runs > 0 and fresh or nil
  end
end

---@param list List
---@param id string
---@return boolean
function packed.has(list, id)
  return findPrint(list.entry.prints, fingerprint(id)) ~= nil
end

-- Whether each of the entry's fingerprints is that of one of the ids, or is among `prints`.
---@param list List
---@param ids string[]
---@param prints string
---@return boolean
function packed.madeOf(list, ids, prints)
  local known, held = {}, list.entry.prints
  for i = 1, held ~= '' and #ids or 0 do
    known[fingerprint(ids[i])] = true
  end
  for at = 1, #held, 3 do
    local mark = sub(held, at, at + 2)
    if not known[mark] and not findPrint(prints, mark) then
      return false
    end
  end
  return true
end

-- Whether the entry has every fingerprint of another fleet's.
---@param list List
---@param body string
---@param dayLength integer
---@return boolean
function packed.covers(list, body, dayLength)
  local prints = packed.decode(list, body, dayLength).prints
  for at = 1, #prints, 3 do
    if not findPrint(list.entry.prints, sub(prints, at, at + 2)) then
      return false
    end
  end
  return true
end

-- Makes another fleet's entry the list's, with each run on the first day that lasts as long. Does not save.
---@param list List
---@param body string empty for none
---@param dayLength integer
function packed.adopt(list, body, dayLength)
  local theirs = body ~= '' and packed.decode(list, body, dayLength)
  if theirs and #theirs.runs > 0 then
    list.entry = { runs = {}, prints = theirs.prints }
    for _, run in ipairs(theirs.runs) do
      local ours = runOf(list.entry, math.ceil((run.day + DAYS_KEPT) * dayLength / list.dayLength) - DAYS_KEPT)
      ours.ids, ours.carried = ours.ids + run.ids, ours.carried + run.carried
    end
    settle(list.entry)
  end
end

-- The fast path, which edits the value without decoding it. It takes a new id for an entry that has a run for today
-- and no expired run. In every other case it writes nothing and returns nil, and the caller uses packed.add.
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
    -- The oldest run has a carried count, or would lose its last fingerprint. Either needs the general path.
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
  if list.dayLength ~= newDayLength and list.others == '' then
    adoptDayLength(list)
  end
  -- Other types keep the days that they were written with. The message is then dated so many of those days ahead, or
  -- back, that it lasts for the caller's retention.
  local shift = list.dayLength == newDayLength and 0 or math.ceil(retention / list.dayLength) - 7
  local entry = list.entry or { runs = {}, prints = '' }
  local runs, day = entry.runs, floor((at or now) / list.dayLength) + shift
  if not at and #runs > 0 then
    -- A clock that stepped back must not date a message before the ones that came earlier.
    day = max(day, runs[#runs].day)
  end
  local mark, prints = fingerprint(id), entry.prints
  local index = findPrint(prints, mark)
  if index then
    local old, upTo = runWith(entry, index)
    if old.day > day or (old.day == day and index == upTo - 1) then
      return false
    end
    old.ids, prints = old.ids - 1, sub(prints, 1, 3 * index) .. sub(prints, 3 * index + 4)
  end
  local run, upTo = runOf(entry, day)
  run.ids = run.ids + 1
  entry.prints = 3 * upTo == #prints and prints .. mark or sub(prints, 1, 3 * upTo) .. mark .. sub(prints, 3 * upTo + 1)
  settle(entry)
  list.entry = entry
  packed.save(list)
  return index == nil
end

-- Forgets the id, and saves. An entry at the cap cannot know how many more it had, so it carries the count instead.
---@param list List
---@param id string
function packed.remove(list, id)
  local entry = list.entry
  local index = findPrint(entry.prints, fingerprint(id))
  if index then
    local run, full = runWith(entry, index), packed.total(entry) >= cap
    run.ids, run.carried = run.ids - 1, run.carried + (full and 1 or 0)
    entry.prints = sub(entry.prints, 1, 3 * index) .. sub(entry.prints, 3 * index + 4)
    settle(entry)
    list.entry = #entry.runs > 0 and entry or nil
    packed.save(list)
  end
end

-- Adds `count` messages, of which these are some new ids, to list.entry. They are dated so that they outlast `ttl`
-- by less than a day. Does not save.
---@param list List
---@param ids string[]
---@param count integer
---@param ttl number?
function packed.absorb(list, ids, count, ttl)
  local prints, dayLength = {}, list.dayLength
  count = min(count, cap)
  for i = 1, min(#ids, count) do
    prints[i] = fingerprint(ids[i])
  end
  -- A lifetime that came from a packed entry ends on a day's edge. The slack keeps it from gaining a day.
  local lastDay = floor((now + (ttl or retention) - min(1000, dayLength / 10)) / dayLength)
  local entry = list.entry or { runs = {}, prints = '' }
  local run, upTo = runOf(entry, max(floor(now / dayLength), lastDay) - 7)
  run.ids, run.carried = run.ids + #prints, run.carried + count - #prints
  entry.prints = sub(entry.prints, 1, 3 * upTo) .. table.concat(prints) .. sub(entry.prints, 3 * upTo + 1)
  settle(entry)
  list.entry = entry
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
