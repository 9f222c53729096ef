-- A timed list, decoded. Its messages and retractions stay text, so that a call pays only for those that it touches.

--#include lib/timed_format.lua

local timed = { keyField = 'packedKey' }

---@class Item
---@field number integer a fingerprint, or a count
---@field time integer
---@field undated boolean

---@class TimedEntry
---@field retention integer
---@field newest integer no item is later
---@field marker integer its own or the one for all types, whichever is later; or 0
---@field counts Item[] messages whose ids are not held, by the day and by whether they are dated
---@field retractions string
---@field prints string the messages
---@field size integer of an item
---@field layout string
---@field span integer a stamp tells apart times within this

---@param kept integer the retention
---@param marker integer
---@return TimedEntry
local function newEntry(kept, marker)
  local wide = kept > LONGEST_NARROW
  return { retention = kept, newest = 0, marker = marker > now - kept and marker or 0, counts = {}, retractions = '',
    prints = '', size = wide and 9 or 8, layout = wide and '>I4I5' or '>I4I4', span = wide and 2 ^ 39 or 2 ^ 31 }
end

---@param entry TimedEntry
---@param text string
---@param at integer
---@return Item
local function itemAt(entry, text, at)
  local number, stamp = struct.unpack(entry.layout, text, at)
  local time = entry.newest - (entry.newest - floor(stamp / 2)) % entry.span
  return { number = number, time = time, undated = stamp % 2 == 1 }
end

---@param entry TimedEntry
---@param text string
---@return Item[]
local function itemsIn(entry, text)
  local items = {}
  for at = 1, #text, entry.size do
    items[#items + 1] = itemAt(entry, text, at)
  end
  return items
end

---@param entry TimedEntry
---@param items Item[]
---@return string
local function textOf(entry, items)
  local parts = {}
  for _, item in ipairs(items) do
    entry.newest = max(entry.newest, item.time)
  end
  for i, item in ipairs(items) do
    -- Only a clock that has stepped back by days can put a time out of a stamp's reach.
    local time = max(item.time, entry.newest - entry.span + 1)
    parts[i] = struct.pack(entry.layout, item.number, time % entry.span * 2 + (item.undated and 1 or 0))
  end
  return table.concat(parts)
end

-- The items of which the retention and the marker leave any.
---@param entry TimedEntry
---@param items Item[]
---@return Item[]
local function uncovered(entry, items)
  local left = {}
  for _, item in ipairs(items) do
    if item.time > now - entry.retention and (item.undated or item.time > entry.marker) then
      left[#left + 1] = item
    end
  end
  return left
end

-- Where the first item that is later than `time` starts.
---@param entry TimedEntry
---@param text string
---@param time integer
---@return integer
local function placeAfter(entry, text, time)
  local low, high = 0, #text / entry.size
  while low < high do
    local middle = floor((low + high) / 2)
    if itemAt(entry, text, middle * entry.size + 1).time > time then
      high = middle
    else
      low = middle + 1
    end
  end
  return low * entry.size + 1
end

-- Drops what the retention or the marker covers.
---@param entry TimedEntry
local function prune(entry)
  entry.counts = uncovered(entry, entry.counts)
  for _, part in ipairs({ 'retractions', 'prints' }) do
    local text = entry[part]
    local place = placeAfter(entry, text, max(now - entry.retention, entry.marker))
    if place > 1 then
      entry[part] = textOf(entry, uncovered(entry, itemsIn(entry, sub(text, 1, place - 1)))) .. sub(text, place)
    end
  end
end

---@param list List
---@param field string
---@return TimedEntry
function timed.decode(list, field)
  local format, newest, kept, marker, counts, retractions = byte(field), 0, 0, 0, 0, 0
  if #field == 12 then
    newest, kept = select(2, struct.unpack(FIELD_HEAD, field))
    marker = newest
  elseif #field > 20 then
    newest, kept, marker, counts, retractions = select(2, struct.unpack(TIMED_HEAD, field))
  end
  local entry = newEntry(kept, max(marker, list.userMarker or 0))
  local retractionsAt = 22 + counts * entry.size
  local printsAt = retractionsAt + retractions * entry.size
  if format and format > TIMED_FIELD and format < 16 then
    fail('DAMAGED', "a list in '" .. list.packedKey .. "' has format version " .. format ..
      ', which this release cannot read; it was left alone')
  elseif format ~= TIMED_FIELD or kept == 0 or
    (#field ~= 12 and (printsAt > #field + 1 or (#field + 1 - printsAt) % entry.size ~= 0)) then
    fail('DAMAGED', "a list in '" .. list.packedKey .. "' is damaged, and was left alone")
  end
  entry.newest = newest
  entry.counts = itemsIn(entry, sub(field, 22, retractionsAt - 1))
  entry.retractions, entry.prints = sub(field, retractionsAt, printsAt - 1), sub(field, printsAt)
  prune(entry)
  return entry
end

-- The time of the newest message, whether or not its id is held; or 0.
---@param entry TimedEntry
---@return integer
local function newestMessage(entry)
  local newest = entry.prints ~= '' and itemAt(entry, entry.prints, #entry.prints + 1 - entry.size).time or 0
  for _, count in ipairs(entry.counts) do
    newest = max(newest, count.time)
  end
  return newest
end

---@param entry TimedEntry
---@return boolean
local function hasItems(entry)
  return entry.prints ~= '' or entry.retractions ~= '' or #entry.counts > 0
end

---@param entry TimedEntry
---@return string field
function timed.encode(entry)
  if not hasItems(entry) then
    return struct.pack(FIELD_HEAD, TIMED_FIELD, entry.marker, entry.retention)
  end
  local retractions, counts = entry.retractions, textOf(entry, entry.counts)
  local lastRetraction = retractions ~= '' and itemAt(entry, retractions, #retractions + 1 - entry.size).time or 0
  local newest = max(entry.marker, newestMessage(entry), lastRetraction)
  newest = newest + -(newest + entry.retention) % math.ceil(entry.retention / 64)
  return struct.pack(TIMED_HEAD, TIMED_FIELD, newest, entry.retention, entry.marker, #entry.counts,
    #retractions / entry.size) .. counts .. retractions .. entry.prints
end

-- Makes the entry the list's, unless it says nothing that the marker for all types does not.
---@param list List
---@param entry TimedEntry
---@return boolean present
local function setEntry(list, entry)
  local says = hasItems(entry) or entry.marker > (list.type ~= '' and list.userMarker or 0)
  list.entry = says and entry or nil
  return says
end

-- Writes the list's entry, or removes its field if there is none.
---@param list List
function timed.save(list)
  if list.entry and setEntry(list, list.entry) then
    packed.spread(list)
    saveField(list, timed.encode(list.entry))
  elseif list.field then
    saveField(list, nil)
  end
end
