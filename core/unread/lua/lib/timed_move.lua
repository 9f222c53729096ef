-- Compares a timed list with another fleet's, and merges that one in or takes its messages.

-- Whether the list has the other's marker and retractions, and if `withIds`, its messages too. What is about to end
-- under either retention is left out, and so is the time of a retraction, which may be that of each fleet's own clock.
---@param list List
---@param theirs TimedEntry
---@param withIds boolean
---@return boolean
function timed.matches(list, theirs, withIds)
  local ours = entryOf(list)
  local ending = now - min(ours.retention, theirs.retention) * 63 / 64
  if max(ours.marker, ending) ~= max(theirs.marker, ending) then
    return false
  end
  for _, item in ipairs(#ours.retractions < cap * ours.size and itemsIn(theirs, theirs.retractions) or {}) do
    if item.time > ending and not findItem(ours, 'retractions', item.number) then
      return false
    end
  end
  for _, item in ipairs(withIds and itemsIn(theirs, theirs.prints) or {}) do
    local held = findItem(ours, 'prints', item.number)
    if not held or held.undated ~= item.undated or (held.time ~= item.time and not held.undated) then
      return false
    end
  end
  return true
end

---@param entry TimedEntry
---@param byPrint table<integer, Item>
---@return string
local function textInOrder(entry, byPrint)
  local items = {}
  for _, item in pairs(byPrint) do
    items[#items + 1] = item
  end
  table.sort(items, function(a, b) return a.time < b.time or (a.time == b.time and a.number < b.number) end)
  return textOf(entry, uncovered(entry, items))
end

-- Takes the greater of each time. Undated messages and counts cannot be merged, since no time tells whether they were
-- read, so they come from one side alone. Does not save.
---@param list List
---@param theirs TimedEntry
---@param theyRule boolean whether that side is theirs
function timed.merge(list, theirs, theyRule)
  local ours = list.entry or newEntry(theirs.retention, list.userMarker or 0)
  local ruling, other = theyRule and theirs or ours, theyRule and ours or theirs
  local entry = newEntry(max(ours.retention, theirs.retention), max(ours.marker, theirs.marker))
  local retractions, messages, countedUpTo = {}, {}, 0
  entry.counts = uncovered(entry, ruling.counts)
  for _, count in ipairs(entry.counts) do
    countedUpTo = max(countedUpTo, count.undated and 0 or count.time)
    entry.newest = max(entry.newest, count.time)
  end
  for _, side in ipairs({ ruling, other }) do
    for _, item in ipairs(itemsIn(side, side.retractions)) do
      local known = retractions[item.number]
      retractions[item.number] = known and known.time >= item.time and known or item
    end
  end
  for _, item in ipairs(itemsIn(ruling, ruling.prints)) do
    messages[item.number] = item
  end
  for _, item in ipairs(itemsIn(other, other.prints)) do
    local known = messages[item.number]
    local toBeat = known and (known.undated and 0 or known.time) or countedUpTo
    if not item.undated and item.time > toBeat then
      messages[item.number] = item
    end
  end
  for print, retraction in pairs(retractions) do
    local message = messages[print]
    if message and not message.undated then
      local loser = message.time > retraction.time and retractions or messages
      loser[print] = nil
    end
  end
  entry.retractions, entry.prints = textInOrder(entry, retractions), textInOrder(entry, messages)
  trim(entry, cap)
  list.entry = entry
end

-- Makes these the list's messages, beside its marker and retractions. An id keeps its time, unless it would not count
-- with that, or would outlast `ttl` by over a minute: then it is undated, like one that has none. Does not save.
---@param list List
---@param ids string[] the newest of the messages, oldest first
---@param times table<string, integer>
---@param count integer
---@param ttl number? for what is undated
function timed.replace(list, ids, times, count, ttl)
  local entry, dated, undated, oldest = entryOf(list), {}, {}, nil
  for i, id in ipairs(ids) do
    local item = times[id] and { number = printOf(id), time = times[id], undated = false }
    if item then
      -- A writer has given this list the message's own time, which a score may only be near.
      local held, retraction = findItem(entry, 'prints', item.number), findItem(entry, 'retractions', item.number)
      local outlasts = ttl and item.time + entry.retention > now + ttl + 60000
      item = held and not held.undated and held or not retraction and not outlasts and uncovered(entry, { item })[1]
    end
    if item and not dated[item.number] then
      dated[item.number], count, oldest = item, count - 1, oldest or i == 1 and item
    else
      undated[#undated + 1] = id
    end
  end
  entry.counts, entry.prints = {}, textInOrder(entry, dated)
  -- The messages before these are no later than the oldest of them.
  if oldest and count > #undated then
    addCount(entry, count - #undated, oldest)
    count = #undated
  end
  list.entry = entry
  if count > 0 then
    timed.absorb(list, undated, count, ttl)
  end
end
