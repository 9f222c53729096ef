-- Takes messages back: forgets each id, and lowers its list's count by one. A timed list also remembers the retraction.
-- Works on a full server.
--
-- Per message: its type, its id, and perhaps the retraction's time in Unix milliseconds, or "" for none.
-- Reply per message: {1 if the count fell or else 0, count}. If the caller keeps the count, that is 0, and the caller
-- lowers its own.

--#include lib/list.lua
--#include lib/merge.lua

-- A first write that cannot grow memory lets the others through.
---@param list List
local function openWay(list)
  call('SREM', list.setKey, '')
end

---@param list List
---@param id string
---@param at integer?
---@return table
local function retractTimed(list, id, at)
  timed.requireSoon(at)
  openWay(list)
  if list.leftovers then
    list = mergeLeftovers(list)
  elseif list.counter then
    absorbInto(list, schemes.timed, {}, list.counter, ttlOf(list.counterKey))
    call('UNLINK', list.counterKey)
  end
  local fell = timed.retract(list, id, at)
  return { fell and 1 or 0, list.entry and timed.total(list.entry) or 0 }
end

return eachList(widthWithTime(2), function(list, id, time)
  requireNames(list, id)
  local at = timeIn(time)
  load(list)
  local isTimed = (list.scheme or list.packedKey and nextScheme(list)) == schemes.timed
  requireSafeAgain(at and isTimed)
  if isTimed then
    return retractTimed(list, id, at)
  elseif list.scheme and not list.scheme.holder.remove then
    fail('UNSUPPORTED', "the ids in '" .. list[list.scheme.holder.keyField] ..
      "' cannot be taken back, as it is a Bloom filter; the schemes timed, packed, set and set-counter can retract")
  elseif not holds(list, id) then
    return { 0, countOf(list) }
  end
  openWay(list)
  if list.leftovers then
    list = mergeLeftovers(list)
  elseif list.uncounted then
    countSetIn(list)
  end
  list.scheme.holder.remove(list, id)
  if list.counter then
    list.counter = max(0, list.counter - 1)
    -- A set without its counter would be taken for a plain one, and counted by its size.
    if list.counter > 0 or list.size > 0 then
      call('SET', list.counterKey, digits(list.counter), 'KEEPTTL')
    else
      call('UNLINK', list.counterKey)
    end
  end
  return { 1, countOf(list) }
end)
