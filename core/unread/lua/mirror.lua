-- Compares lists with what another fleet holds, or makes them hold that, in the scheme that this fleet would choose.
--
-- Per list: its type; "check", "write", "repair" to write only if it differs, or "raise" to write only a higher count;
-- the count from which badges are alike; and what contents.lua gave, with each id after six bytes of its time, or of 0,
-- and two of its length. Between timed lists, "repair" and "raise" merge.
-- Reply per list: {outcome, the count that it had, "keys" if it has been given keys of its own}. The outcome is "same",
-- "differs", "written", "merged" if the list still has something that the other lacks, or "started" if the list is now
-- a set to which the caller must add the other members.

--#include lib/list.lua
--#include lib/merge.lua
--#include lib/packed_move.lua
--#include lib/timed_move.lua

---@class Contents
---@field count integer
---@field ttl number?
---@field size integer
---@field ids string[]
---@field times table<string, integer> by id, for those that have one
---@field filter string
---@field body string of a packed entry
---@field dayLength integer
---@field timed TimedEntry?

-- Under the cap, where equal counts could hide a read and as many new messages, the ids are compared too.
---@param list List
---@param theirs Contents
---@param bound integer
---@return boolean
local function agrees(list, theirs, bound)
  if min(countOf(list), bound) ~= min(theirs.count, bound) then
    return false
  elseif theirs.timed and (list.scheme or not list.counter and nextScheme(list)) == schemes.timed then
    return timed.matches(list, theirs.timed, theirs.count < bound)
  elseif theirs.count >= bound or theirs.size > theirs.count then
    return true
  end
  for _, id in ipairs(theirs.ids) do
    if not holds(list, id) then
      return false
    end
  end
  if list.filter and sub(list.filter, -12) == sub(theirs.filter, -12) then
    -- Filters of one geometry have the same bits for the same ids.
    return list.filter == theirs.filter
  elseif theirs.filter ~= '' and theirs.count > 0 and not list.scheme and nextScheme(list).holder == bloom then
    return false
  end
  return list.scheme ~= schemes.packed or theirs.body == '' or packed.covers(list, theirs.body, theirs.dayLength)
end

---@param ids string[]
---@return string[] the last cap of them, since numbers come in order and the highest are the likeliest to be repeated
local function lastIds(ids)
  local last = {}
  for i = max(1, #ids - cap + 1), #ids do
    last[#last + 1] = ids[i]
  end
  return last
end

-- A list that is not timed takes the place of the messages here, but a marker and retractions stay.
---@param list List
---@param theirs Contents
---@param mode string
local function writeTimed(list, theirs, mode)
  local had = countOf(list)
  list.entry = list.scheme == schemes.timed and (mode ~= 'write' or not theirs.timed) and list.entry or nil
  if theirs.timed then
    timed.merge(list, theirs.timed, mode ~= 'raise' or theirs.count > had)
  else
    timed.replace(list, lastIds(theirs.ids), theirs.times, theirs.count, theirs.ttl)
  end
end

---@param list List
---@param theirs Contents
---@param mode string
---@return string outcome, boolean? whether the list now has keys of its own
local function write(list, theirs, mode)
  local target = nextScheme({ pinKey = list.pinKey, counterKey = list.counterKey })
  local count, ttl, ids = theirs.count, theirs.ttl, theirs.ids
  local hadEntry = list.entry ~= nil
  -- A list with keys of its own was loaded without the user's key, or in spite of its faults.
  if (target == schemes.timed or (target.hasEntry and count > 0)) and (list.size or list.filter or list.counter) then
    loadEntry(list)
  end
  if target == schemes.timed then
    writeTimed(list, theirs, mode)
  else
    list.entry = nil
  end
  if target == schemes.packed and count > 0 then
    packed.adopt(list, theirs.body, theirs.dayLength)
    local rest = min(count, cap) - (list.entry and packed.total(list.entry) or 0)
    if rest > 0 then
      packed.absorb(list, lastIds(ids), rest, ttl)
    end
  end
  for _, key in pairs({ list.size and list.setKey, list.filter and list.filterKey,
    list.counter and list.counterKey }) do
    call('UNLINK', key)
  end
  list.filter = nil
  if list.entry and (target == schemes.packed or setEntry(list, list.entry)) then
    target.holder.save(list)
  elseif hadEntry then
    dropEntry(list)
  end
  if target.hasEntry or count == 0 then
    return 'written'
  end

  if target.holder == set and #ids > 0 then
    set.addAll(list, ids)
    if ttl then
      call('PEXPIRE', list.setKey, digits(ttl))
    end
  elseif #ids > 0 or (target.holder == bloom and theirs.filter ~= '') then
    list.filter = target.holder == bloom and theirs.filter ~= '' and theirs.filter or nil
    target.holder.addAll(list, lastIds(ids), ttl)
  end
  if target.counted or theirs.size ~= count then
    setFor(list.counterKey, digits(count), ttl)
  end
  return target.holder == set and theirs.size > #ids and 'started' or 'written', true
end

return eachList(10, function(list, mode, bound, count, ttl, size, ids, filter, body, dayLength)
  local theirs = { count = tonumber(count), ttl = ttl ~= '0' and tonumber(ttl) or nil, size = tonumber(size), ids = {},
    times = {}, filter = filter, body = body, dayLength = tonumber(dayLength) }
  if body ~= '' and theirs.dayLength == 0 then
    theirs.body, theirs.timed = '', timed.decode(list, body)
  end
  local at = 1
  while at <= #ids do
    local time, id
    time, id, at = struct.unpack('>I6I2c0', ids, at)
    theirs.ids[#theirs.ids + 1], theirs.times[id] = id, time > 0 and time or nil
  end
  load(list)
  local had = countOf(list)
  local merges = theirs.timed and mode ~= 'write' and not (list.size or list.filter or list.counter) and
    list.scheme ~= schemes.packed and nextScheme(list) == schemes.timed
  if (mode == 'raise' and theirs.count <= had and not merges) or
    (mode ~= 'write' and agrees(list, theirs, tonumber(bound))) then
    return { 'same', had }
  elseif mode == 'check' then
    return { 'differs', had }
  end
  local outcome, hasKeys = write(list, theirs, mode)
  if merges and not agrees(reloaded(list), theirs, tonumber(bound)) then
    outcome = 'merged'
  end
  return { outcome, had, hasKeys and 'keys' or nil }
end)
