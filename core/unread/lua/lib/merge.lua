-- Puts what an old writer has started beside an entry or a filter into that entry or filter.

-- The list read afresh, after a change.
---@param list List
---@return List
local function reloaded(list)
  local fresh = {
    type = list.type, setKey = list.setKey, filterKey = list.filterKey, counterKey = list.counterKey,
    packedKey = list.packedKey, pinKey = list.pinKey, stagingKey = list.stagingKey,
  }
  load(fresh)
  return fresh
end

-- Stores the count of a list whose counter leaves out its set.
---@param list List
local function countSetIn(list)
  local ttl = ttlOf(list.setKey) or retention
  setFor(list.counterKey, digits(list.counter), ttl)
  call('PEXPIRE', list.setKey, digits(clearlyShorter(ttl)))
  list.uncounted = nil
end

-- Makes an entry of a list that has only keys of its own, or adds those to its entry. Leaves the keys.
---@param list List
---@param target Scheme
---@param ids string[]
---@param count integer
---@param ttl number?
local function absorbInto(list, target, ids, count, ttl)
  loadEntry(list)
  if count > 0 then
    target.holder.absorb(list, ids, count, ttl)
    target.holder.save(list)
    loadEntry(list)
  end
end

-- Takes an uncounted list to a scheme without a set, so that what its writer adds later is seen as leftovers.
---@param list List
---@param target Scheme
---@return List the list as it is afterwards
local function takeSetInto(list, target)
  local ids, ttl = set.ids(list), lifetimeOf(list) or retention
  if target.hasEntry then
    absorbInto(list, target, ids, list.counter, ttl)
    call('UNLINK', list.counterKey)
  else
    target.holder.addAll(list, ids, ttl)
    setFor(list.counterKey, digits(list.counter), ttl)
  end
  call('UNLINK', list.setKey)
  return reloaded(list)
end

-- Keeps the count, and the longer lifetime. Its first write can grow memory, so a full server refuses it whole.
---@param list List
---@return List the list as it is afterwards
local function mergeLeftovers(list)
  local count, fresh = union(list)
  local theirs = { list.size and list.setKey }
  if list.entry then
    theirs = { list.size and list.setKey, list.filter and list.filterKey, list.counter and list.counterKey }
    local _, key = next(theirs)
    local holder = list.scheme.holder
    holder.absorb(list, fresh, max(#fresh, count - holder.total(list.entry)), ttlOf(key))
    holder.save(list)
  else
    local ttl = max(ttlOf(list.filterKey) or retention, ttlOf(list.setKey) or retention)
    list.scheme.holder.addAll(list, fresh, ttl)
    if list.counterKey then
      setFor(list.counterKey, digits(count), ttl)
    end
  end
  for _, key in pairs(theirs) do
    call('UNLINK', key)
  end
  return reloaded(list)
end
