-- Ids as 32-bit fingerprints with their times, beside a read marker and recent retractions: the scheme "timed".
--
-- An id is unread if its newest message is later than the marker and than its own retraction. Each of those times only
-- rises, so neither the order of events nor a repeat matters. A message without a time is undated: it counts at once,
-- and the next read or retraction clears it, whatever time that has.

--#include lib/timed_entry.lua

local LAST_READ = 0

---@param id string
---@return integer
local function printOf(id)
  return tonumber(sub(redis.sha1hex(id), 1, 8), 16)
end

---@param entry TimedEntry
---@param part string "prints" or "retractions"
---@param print integer
---@return Item?, integer? where it starts
local function findItem(entry, part, print)
  local wanted = struct.pack('>I4', print)
  local at = string.find(entry[part], wanted, 1, true)
  while at and at % entry.size ~= 1 do
    at = string.find(entry[part], wanted, at + 1, true)
  end
  return at and itemAt(entry, entry[part], at), at
end

---@param entry TimedEntry
---@param part string
---@param at integer?
local function removeItem(entry, part, at)
  if at then
    entry[part] = sub(entry[part], 1, at - 1) .. sub(entry[part], at + entry.size)
  end
end

-- Counts messages whose ids are not held. Those of one day, a seventh of the retention, end with the newest of them.
---@param entry TimedEntry
---@param amount integer
---@param item Item has their time
local function addCount(entry, amount, item)
  local day = math.ceil(entry.retention / 7)
  for i = #entry.counts, 1, -1 do
    local count = entry.counts[i]
    if count.undated == item.undated and floor(count.time / day) == floor(item.time / day) then
      count.number, count.time = min(count.number + amount, 2 ^ 31), max(count.time, item.time)
      return
    end
  end
  entry.counts[#entry.counts + 1] = { number = min(amount, 2 ^ 31), time = item.time, undated = item.undated }
end

-- Keeps the newest of the messages and of the retractions, and counts the other messages.
---@param entry TimedEntry
---@param most integer how many messages
local function trim(entry, most)
  local excess = max(0, #entry.prints - most * entry.size)
  for _, item in ipairs(itemsIn(entry, sub(entry.prints, 1, excess))) do
    addCount(entry, 1, item)
  end
  entry.prints, entry.retractions = sub(entry.prints, excess + 1), sub(entry.retractions, -cap * entry.size)
end

---@param entry TimedEntry
---@param part string
---@param items Item[] all of one time
local function insertItems(entry, part, items)
  local place = placeAfter(entry, entry[part], items[1].time)
  entry[part] = sub(entry[part], 1, place - 1) .. textOf(entry, items) .. sub(entry[part], place)
  trim(entry, cap)
end

-- The list's entry or a new one, under that retention.
---@param list List
---@param kept integer? by default the one that it has
---@return TimedEntry
local function entryOf(list, kept)
  local old = list.entry
  if old and old.retention == (kept or old.retention) then
    return old
  end
  local entry = newEntry(kept or retention, old and old.marker or list.userMarker or 0)
  if old then
    entry.counts = uncovered(entry, old.counts)
    entry.retractions = textOf(entry, uncovered(entry, itemsIn(old, old.retractions)))
    entry.prints = textOf(entry, uncovered(entry, itemsIn(old, old.prints)))
  end
  return entry
end

-- A time far ahead would outlast the retention, or as a marker swallow messages that have yet to be sent.
---@param time number?
function timed.requireSoon(time)
  if time and time > now + FURTHEST_AHEAD then
    fail('CLOCKAHEAD', "the time is more than five minutes ahead of the server's clock")
  end
end

---@param entry TimedEntry
---@return integer
function timed.total(entry)
  local total = #entry.prints / entry.size
  for _, count in ipairs(entry.counts) do
    total = total + count.number
  end
  return total
end

-- When the last of its messages ends. Nil if it has none.
---@param list List
---@return integer?
function timed.expiresAt(list)
  local newest = newestMessage(list.entry)
  return newest > 0 and newest + list.entry.retention or nil
end

---@param list List
---@param id string
---@return boolean
function timed.has(list, id)
  return findItem(list.entry, 'prints', printOf(id)) ~= nil
end

-- Whether each of the entry's fingerprints is that of one of the ids, or is in the entry `earlier`.
---@param list List
---@param ids string[]
---@param earlier TimedEntry?
---@return boolean
function timed.madeOf(list, ids, earlier)
  local known = {}
  for i = 1, list.entry.prints ~= '' and #ids or 0 do
    known[printOf(ids[i])] = true
  end
  for _, item in ipairs(itemsIn(list.entry, list.entry.prints)) do
    if not known[item.number] and not (earlier and findItem(earlier, 'prints', item.number)) then
      return false
    end
  end
  return true
end

-- Whether a read or a retraction covers a message of that time.
---@param list List
---@param id string
---@param at integer?
---@return boolean
function timed.isStale(list, id, at)
  local entry = entryOf(list)
  local retraction = at and findItem(entry, 'retractions', printOf(id))
  return at ~= nil and at <= max(entry.marker, retraction and retraction.time or 0)
end

-- Adds a message that is not stale, and saves. A dated message wins over an undated one with the same id.
---@param list List
---@param id string
---@param at integer?
---@return boolean new
function timed.add(list, id, at)
  local entry, message = entryOf(list, retention), { number = printOf(id), time = at or now, undated = not at }
  local held, heldAt = findItem(entry, 'prints', message.number)
  -- The first try may have been the one that counted it.
  local new = not held or again == true
  for _, count in ipairs(again and not held and entry.counts or {}) do
    requireSafeAgain(not count.undated and count.time < at)
  end
  local sameKind = held and held.undated == message.undated
  if sameKind and held.time >= message.time or held and not sameKind and message.undated then
    return new
  end
  removeItem(entry, 'prints', heldAt)
  removeItem(entry, 'retractions', at and select(2, findItem(entry, 'retractions', message.number)))
  insertItems(entry, 'prints', { message })
  list.entry = entry
  timed.save(list)
  return new
end

-- Remembers the retraction, and saves. The first one of an id that is not held is taken for one of the counted.
---@param list List
---@param id string
---@param at integer?
---@return boolean whether the count fell
function timed.retract(list, id, at)
  local entry, print = entryOf(list), printOf(id)
  local held, heldAt = findItem(entry, 'prints', print)
  local earlier, earlierAt = findItem(entry, 'retractions', print)
  local heldTime = held and not held.undated and held.time or 0
  at = at or max(now, heldTime)
  local matters = at > max(entry.marker, now - entry.retention, earlier and earlier.time or 0)
  if at < heldTime or not (matters or held and not again) then
    return false
  end
  local count = not held and not earlier and entry.counts[1]
  -- The first try's retraction may have been pushed out by later ones.
  requireSafeAgain(not count or #entry.retractions < cap * entry.size)
  if count and count.number > 1 then
    count.number = count.number - 1
  elseif count then
    table.remove(entry.counts, 1)
  end
  removeItem(entry, 'prints', heldAt)
  if matters then
    removeItem(entry, 'retractions', earlierAt)
    insertItems(entry, 'retractions', { { number = print, time = at, undated = false } })
  end
  list.entry = entry
  timed.save(list)
  return (held or count) and true or false
end

---@param entry TimedEntry
---@return boolean
function timed.hasUndated(entry)
  for _, items in ipairs({ entry.counts, itemsIn(entry, entry.prints) }) do
    for _, item in ipairs(items) do
      if item.undated then
        return true
      end
    end
  end
  return false
end

-- Raises the marker, clears what is undated, and saves. Without a time the marker goes to the newest dated message and
-- no further, since a later one may still be on its way.
---@param list List
---@param upTo integer?
---@param notesTime boolean? whether to keep when this read came, so that a repair does not bring back what it cleared
function timed.read(list, upTo, notesTime)
  local entry = entryOf(list)
  local before = list.entry and timed.encode(entry)
  local later, counts, size = {}, {}, entry.size
  for at = placeAfter(entry, entry.prints, upTo or 0), #entry.prints, size do
    later[#later + 1] = byte(entry.prints, at + size - 1) % 2 == 0 and sub(entry.prints, at, at + size - 1) or nil
  end
  for _, count in ipairs(entry.counts) do
    counts[#counts + 1] = not count.undated and count or nil
  end
  entry.prints, entry.counts = table.concat(later), counts
  if not upTo then
    upTo, entry.prints = newestMessage(entry), ''
  end
  if notesTime then
    removeItem(entry, 'retractions', select(2, findItem(entry, 'retractions', LAST_READ)))
    insertItems(entry, 'retractions', { { number = LAST_READ, time = now, undated = false } })
  end
  entry.marker = max(entry.marker, upTo > now - entry.retention and upTo or 0)
  prune(entry)
  if not setEntry(list, entry) or timed.encode(entry) ~= before then
    timed.save(list)
  end
end

-- Adds `count` undated messages that last for `ttl`, of which these are some new ids. Does not save.
---@param list List
---@param ids string[]
---@param count integer
---@param ttl number?
function timed.absorb(list, ids, count, ttl)
  ttl = min(ttl or retention, 2 ^ 38)
  -- A lifetime that was packed may be a seventh too long. Any longer one comes from another retention.
  local kept = list.entry and list.entry.retention or retention
  local entry = entryOf(list, ttl > 8 * math.ceil(kept / 7) and ttl or kept)
  local time, items, seen = now + ttl - entry.retention, {}, {}
  for i = 1, min(#ids, count, cap) do
    local print = printOf(ids[i])
    items[#items + 1] = not seen[print] and { number = print, time = time, undated = true } or nil
    seen[print] = true
  end
  if count > #items then
    addCount(entry, count - #items, { time = time, undated = true })
    entry.newest = max(entry.newest, time)
  end
  if #items > 0 then
    insertItems(entry, 'prints', items)
  end
  list.entry = entry
end

-- Forgets the ids of the messages and counts them instead. The marker and the retractions stay.
---@param list List
function timed.forget(list)
  trim(list.entry, 0)
  timed.save(list)
end
