-- Counts messages, each id once per list.
--
-- Per message: its type, its id, and its time in Unix milliseconds or "" for none.
-- Reply per message: {state, count}. The state is 1 for a new id, 0 for a repeat, -1 for a message that is older than
-- the retention, and -2 for one that a read or a retraction covers. If the caller keeps the count, a new id gives
-- {1, 0, lifetime in ms, 1 if the list is new}. Under the default scheme timed, a list that has keys of its own all
-- the same gives {state, count, "keys"}, and the caller must register its type.
-- With the settings in one argument and one message, the whole reply may be the count alone, negated for a repeat.
--
-- A server checks memory only at a script's first write, and only if that write can grow. Here it always can,
-- so a full server refuses the message before anything has changed.

--#include short/record.lua
--#include lib/list.lua
--#include lib/merge.lua

-- A timed list that is empty goes on in the scheme that the user's new lists get.
---@param list List
---@return List the list as it is afterwards
local function leaveIfEmpty(list)
  if timed.total(list.entry) > 0 or nextScheme(list) == schemes.timed then
    return list
  end
  requireSafeAgain(false)
  -- A write that a full server refuses comes first.
  call('HSET', list.packedKey, list.type, list.field)
  dropEntry(list)
  return reloaded(list)
end

return eachList(3, function(list, id, time)
  requireNames(list, id)
  local at = timeIn(time)
  local life = at and retention - max(0, now - at) or retention
  load(list)
  if life <= 0 then
    return { -1, countOf(list) }
  end
  if list.leftovers then
    list = mergeLeftovers(list)
  elseif list.uncounted and nextScheme(list).holder ~= set then
    list = takeSetInto(list, nextScheme(list))
  end
  local scheme = list.scheme or nextScheme(list)
  requireSafeAgain(at and scheme == schemes.timed)
  if scheme == schemes.timed then
    timed.requireSoon(at)
    if list.counter then
      loadEntry(list)
    end
    if timed.isStale(list, id, at) then
      return { -2, countOf(list) }
    elseif list.entry then
      list = leaveIfEmpty(list)
      scheme = list.scheme or nextScheme(list)
    end
  end

  if scheme.hasEntry then
    if list.counter then
      requireSafeAgain(list.counter <= 0)
      absorbInto(list, scheme, {}, list.counter, ttlOf(list.counterKey))
    end
    local new = scheme.holder.add(list, id, at and scheme == schemes.packed and min(at, now) or at)
    if list.counter then
      call('UNLINK', list.counterKey)
    end
    list.scheme = scheme
    return { new and 1 or 0, countOf(list) }
  end

  local ownKeys = defaultScheme == 'timed' and 'keys' or nil
  local ttl = life
  if at or not renews then
    local remaining = lifetimeOf(list)
    ttl = remaining and (renews and max(remaining, life) or remaining) or life
  end
  -- An uncounted set stays so under the default set, so that the other writer's further ids count too.
  local staysUncounted = list.uncounted and defaultScheme == 'set' and ttl > 1000
  local countsMore = scheme.holder == set and not staysUncounted and (list.counter or 0) > (list.size or 0)
  -- The ids get their lifetime first, so that they never outlast the counter.
  if not scheme.holder.add(list, id, countsMore and clearlyShorter(ttl) or ttl) then
    return { 0, countOf(list), ownKeys }
  elseif not scheme.counted then
    return { 1, list.size, ownKeys }
  elseif not list.counterKey then
    return { 1, 0, ttl, list.scheme and 0 or 1 }
  end
  local count = max(0, list.counter or 0) + 1
  if staysUncounted then
    call('PEXPIRE', list.counterKey, digits(clearlyShorter(ttl)))
  else
    setFor(list.counterKey, digits(count), ttl)
  end
  return { 1, count, ownKeys }
end, answered)
