-- Clears, trims, repairs or migrates lists. Each change is atomic, does at most cap ids' work, and keeps the
-- badge and the remaining lifetime.
--
-- Per list: its type; "clear", "trim", "repair" or a scheme; flags; and the saved state that the journal holds, as
-- count, expiry, digest and paged size (all "" without a journal). The flags are "f" to forget ids that cannot be
-- listed, "r" to go ahead on a full server, "d" if the change drops a set, and "e" if a counter that the caller keeps
-- elsewhere equals the saved state's. For a repair, a number after them is the lifetime of such a counter.
-- Reply per list: {"unchanged"}, {"waits"}, {"stale"} if it needs a new saved state, or
-- {"changed", bytes freed, count, expiry, digest, a newer image if the list moved on since the saved state}.

--#include lib/list.lua
--#include lib/merge.lua
--#include lib/image.lua

-- Each planner only reads. It returns the function that writes, or else the reason why there is none.
-- Writers overwrite first and delete last, which is what a cluster slot in migration needs.

---@param list List
local function dropIds(list)
  for _, key in pairs({ list.size and list.setKey, list.filter and list.filterKey }) do
    call('UNLINK', key)
  end
end

---@param list List
---@return function|string
local function planClear(list)
  if list.entry then
    return list.entry.prints ~= '' and function() list.scheme.holder.forget(list) end or 'unchanged'
  elseif not list.scheme then
    return 'unchanged'
  elseif list.scheme == schemes.set and not list.counterKey then
    fail('BADARG', 'a plain set gives the count, so it cannot be cleared')
  end
  return function()
    if list.scheme == schemes.set then
      setFor(list.counterKey, digits(list.size), lifetimeOf(list))
    end
    dropIds(list)
  end
end

-- Rebuilds a set with cap of its ids. The unused staging key keeps this from running while its slot migrates.
---@param list List
---@return function|string
local function planTrim(list)
  if not list.size or list.size <= cap then
    return 'unchanged'
  end
  local ids, ttl = idsToKeep(list), ttlOf(list.setKey)
  return function()
    call('UNLINK', list.setKey)
    set.addAll(list, ids)
    if ttl then
      call('PEXPIRE', list.setKey, digits(ttl))
    end
  end
end

---@param list List
---@param farLifetime number?
---@return function|string
local function planRepair(list, farLifetime)
  if list.filter and list.counterKey and not list.counter and not list.size then
    return function()
      dropIds(list)
      if list.badCounter then
        call('UNLINK', list.counterKey)
      end
    end
  elseif list.entry then
    return not ttlOf(list.packedKey) and function() list.scheme.holder.save(list) end or 'unchanged'
  end
  local lacking, ttl = {}, farLifetime
  for _, key in pairs({ list.size and list.setKey, list.filter and list.filterKey,
    list.counter and list.counterKey }) do
    local own = ttlOf(key)
    ttl = own or ttl
    lacking[#lacking + 1] = not own and key or nil
  end
  local rewrites = list.badCounter or (list.counter or 0) < 0
  return (#lacking > 0 or rewrites) and function()
    if rewrites and list.counter then
      call('SET', list.counterKey, digits(max(0, list.counter)), 'KEEPTTL')
    elseif rewrites then
      call('UNLINK', list.counterKey)
    end
    for _, key in ipairs(lacking) do
      call('PEXPIRE', key, digits(ttl or retention))
    end
  end or 'unchanged'
end

---@param list List
---@param target Scheme
---@param forget boolean
---@return function|string
local function planMigration(list, target, forget)
  local source, count, ttl = list.scheme, countOf(list), lifetimeOf(list)
  if source == target or not (source or list.counter) then
    return 'unchanged'
  elseif source and source.holder == set and target.holder == set then
    if target.counted then
      return function() setFor(list.counterKey, digits(count), ttl) end
    end
    -- The set can take over only if it gives the same badge, for as long.
    return min(cap, list.size) == min(cap, count) and function()
      call(ttl and 'PEXPIRE' or 'PERSIST', list.setKey, unpack({ ttl and digits(ttl) }))
      call('UNLINK', list.counterKey)
    end or 'waits'
  end

  local ids = source and source.holder == set and idsToKeep(list)
  if source and not ids and not forget and not (list.entry and list.entry.prints == '') then
    return 'waits'
  elseif not source and not target.hasEntry then
    -- A counter alone already follows the pin or the default.
    return 'unchanged'
  end
  ids = ids or {}

  if target.hasEntry then
    loadEntry(list)
    return function()
      local hadEntry = list.entry
      list.entry = nil
      if count > 0 then
        target.holder.absorb(list, ids, count, ttl)
        target.holder.save(list)
      elseif hadEntry then
        dropEntry(list)
      end
      dropIds(list)
      if list.counter then
        call('UNLINK', list.counterKey)
      end
    end
  end
  local needsFilter = target.holder.keyField == 'filterKey' and (#ids > 0 or count > 0 and nextScheme(list) ~= target)
  return function()
    if needsFilter then
      target.holder.addAll(list, ids, ttl)
    end
    if list.counterKey and not list.counter and count > 0 then
      setFor(list.counterKey, digits(count), ttl)
    end
    if list.entry then
      dropEntry(list)
    end
    dropIds(list)
  end
end

local planners = { clear = planClear, trim = planTrim, repair = planRepair }
local wayIsOpen = false

return eachList(7, function(list, action, flags, count, expiry, digest, pagedSize)
  local function flagged(letter)
    return string.find(flags, letter, 1, true) ~= nil
  end
  local target = schemes[action]
  if not target and not planners[action] then
    fail('BADARG', 'unknown change')
  end
  list.lenient = action == 'repair'
  load(list)
  local function plan(current)
    return target and planMigration(current, target, flagged('f'))
      or planners[action](current, tonumber(string.match(flags, '%d+') or ''))
  end
  -- Every change merges leftovers first, which drops their set.
  local dropsSet = flagged('d') or list.leftovers
  local waits = list.leftovers and target and target ~= list.scheme and not flagged('f') and 'waits'
  local write = waits or not list.leftovers and plan(list) or function()
    local rest = plan(mergeLeftovers(list))
    return type(rest) == 'function' and rest()
  end
  if type(write) == 'string' then
    return { write }
  end

  -- A busy list never holds still for a journal's disk. So the change goes ahead, and hands back what it found.
  -- A paged set that has only grown goes ahead with the pages that were saved.
  local newerImage = false
  if digest ~= '' and not matchesMark(list, count, expiry, '100', digest) then
    -- Other ids under the same count mean that it was read and filled again. If the reply were then lost, an undo
    -- could not tell that the saved state is out of date. Only a packed list at the cap takes new ids without counting.
    local sameCount = flagged('e') or countOf(list) == tonumber(count)
    local atCap = list.scheme == schemes.packed and countOf(list) == cap
    if sameCount and not atCap and not matchesMark(list, '', '', '', digest) then
      return { 'stale' }
    elseif not (dropsSet and list.size and list.size > INLINE_MEMBERS) then
      newerImage = imageOf(list, dropsSet)
    elseif pagedSize == '0' or list.size < tonumber(pagedSize) or wasRead(list, digest) then
      return { 'stale' }
    else
      newerImage = imageOf(list, true, tonumber(pagedSize))
    end
  end

  local withPacked = list.entry ~= nil or target and target.hasEntry
  local before = bytesOf(list, withPacked)
  if flagged('r') and not wayIsOpen then
    -- After a write that cannot grow memory, even one that changes nothing, a full server lets the rest through.
    redis.pcall('SREM', list.setKey or list.filterKey, '\0unread: no such member')
    wayIsOpen = true
  end
  if list.uncounted then
    countSetIn(list)
  end
  write()
  -- A slot in migration refuses even a read of a key that has just gone.
  local after = #letters == 1 and action == 'clear' and { type = list.type } or reloaded(list)
  local left = bytesOf(after, withPacked)
  return { 'changed', before and left and before - left or false, countOf(after), expiryOf(after), digestOf(after),
    newerImage }
end)
