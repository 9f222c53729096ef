-- Ids in a Redis set: the schemes "set" and "set-counter".

local set = { keyField = 'setKey' }

---@param list List
---@return boolean present
function set.load(list)
  local size = typedRead('a set', 'SCARD', list.setKey)
  list.size = size > 0 and size or nil
  return size > 0
end

---@param list List
---@param id string
---@return boolean
function set.has(list, id)
  return call('SISMEMBER', list.setKey, id) == 1
end

---@param list List
---@param id string
---@param ttl number
---@return boolean new
function set.add(list, id, ttl)
  if call('SADD', list.setKey, id) == 0 then
    return false
  end
  call('PEXPIRE', list.setKey, digits(ttl))
  list.size = (list.size or 0) + 1
  return true
end

---@param list List
---@param id string
function set.remove(list, id)
  list.size = list.size - call('SREM', list.setKey, id)
end

---@param list List
---@return string[] at most cap of the ids
function set.ids(list)
  return call('SRANDMEMBER', list.setKey, cap)
end

---@param list List
---@param ids string[]
function set.addAll(list, ids)
  for first = 1, #ids, 500 do
    call('SADD', list.setKey, unpack(ids, first, min(first + 499, #ids)))
  end
end
