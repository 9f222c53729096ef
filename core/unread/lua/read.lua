-- Marks lists read. A timed list keeps the messages that are later than the read; any other drops its ids and its
-- count. Works on a full server, as its first write is UNLINK.
--
-- Per list: its type, or "" for every other type in the user's key; and perhaps the time up to which it was read, in
-- Unix milliseconds, or "" for none. Reply per list: by how much its count fell.
-- If one list cannot be read, none is changed, and the reply is its error.

--#include lib/list.lua

local width, named = widthWithTime(1), {}
for i = SETTINGS + 1, #ARGV, width do
  named[ARGV[i]] = width == 2 and tonumber(ARGV[i + 1]) or 0
end

-- A read starts a timed list if that is the user's next scheme, so that its marker or its own time is kept. One for all
-- types leaves that to the field "".
---@param list List
---@param upTo integer?
---@return boolean keepsMarker, boolean notesTime
local function leavesTrace(list, upTo)
  if upTo then
    return list.scheme == schemes.timed or list.type == '' and list.inHash or nextScheme(list) == schemes.timed, false
  end
  local notesTime = list.packedKey ~= nil and (list.type == '' or not named['']) and
    select(2, pcall(nextScheme, list)) == schemes.timed
  return notesTime or list.scheme == schemes.timed, notesTime
end

-- Loads the list, and fails if it cannot be marked read.
---@param list List
---@param time string?
---@return integer? upTo, List[] the other lists for which it stands
local function check(list, time)
  local upTo, others = timeIn(time), {}
  list.lenient = true
  load(list)
  -- If the marker is there already, nothing tells whether undated messages came before the first try or after it.
  local function mayBeRead(one)
    return again and upTo and one.scheme == schemes.timed and one.entry.marker >= upTo and timed.hasUndated(one.entry)
  end
  for _, other in ipairs(list.type == '' and list.others and entriesBeside(list) or {}) do
    others[#others + 1] = not named[other.type] and other or nil
    requireSafeAgain(other.scheme ~= schemes.packed and not mayBeRead(other))
  end
  local allTimed = not (list.size or list.filter or list.counter or list.scheme == schemes.packed)
  requireSafeAgain(upTo and allTimed and leavesTrace(list, upTo) and not mayBeRead(list))
  timed.requireSoon(upTo and leavesTrace(list, upTo) and upTo or nil)
  return upTo, others
end

---@param list List whose entry, if it has one, is timed
---@param upTo integer?
---@param notesTime boolean?
---@return integer the count that is left
local function readTimed(list, upTo, notesTime)
  -- A marker for all types makes a type's own needless.
  if list.type ~= '' then
    list.userMarker = max(list.userMarker or 0, floor(named[''] or 0))
  end
  timed.read(list, upTo, notesTime)
  return list.entry and timed.total(list.entry) or 0
end

---@param list List
---@param time string?
---@return integer
local function markRead(list, time)
  local upTo, others = check(list, time)
  local fall, withMarker, notesTime = countOf(list), leavesTrace(list, upTo)
  for _, key in pairs({ list.setKey, list.filterKey, list.counterKey, list.type == '' and list.inString and
    list.packedKey or nil }) do
    call('UNLINK', key)
  end
  for _, other in ipairs(others) do
    fall = fall + countOf(other)
    if other.scheme == schemes.timed then
      fall = fall - readTimed(other, upTo)
    elseif other.field then
      saveField(other, nil)
    end
  end
  if list.scheme == schemes.packed then
    dropEntry(list)
  end
  -- A user's key that cannot be read does not keep a list's own keys from being dropped.
  if withMarker and (list.scheme == schemes.timed or pcall(loadEntry, list)) then
    fall = fall - readTimed(list, upTo, notesTime)
  end
  return fall
end

local failure = #KEYS > #letters and failureIn(eachList(width, function(list, time)
  check(list, time)
  return 0
end))
local counts = failure or eachList(width, markRead)
return failureIn(counts) or counts
