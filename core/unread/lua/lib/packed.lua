-- Ids as 24-bit fingerprints in one string per user: the scheme "packed".

--#include lib/packed_value.lua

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

-- Whether each of the entry's fingerprints is that of one of the ids, or is in the entry `earlier`.
---@param list List
---@param ids string[]
---@param earlier Entry?
---@return boolean
function packed.madeOf(list, ids, earlier)
  local known, held, prints = {}, list.entry.prints, earlier and earlier.prints or ''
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
