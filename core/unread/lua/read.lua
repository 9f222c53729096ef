-- Marks lists read: drops their ids and their counts. Works on a full server, as its first write is UNLINK.
--
-- Per list: its type, or "" for every other type in the packed value. Reply per list: the count that it had.
-- If one list cannot be read, none is changed, and the reply is its error.

--#include lib/list.lua

local named = {}
for i = SETTINGS + 1, #ARGV do
  named[ARGV[i]] = true
end

local counts = eachList(1, function(list)
  list.lenient = true
  load(list)
  local count = countOf(list)
  for _, other in ipairs(list.type == '' and list.others and packed.others(list) or {}) do
    count = count + (named[other.type] and 0 or countOf(other))
  end
  return count
end)
if failureIn(counts) then
  return failureIn(counts)
end

local dropped = eachList(1, function(list)
  list.lenient = true
  load(list)
  for _, key in pairs({ list.setKey, list.filterKey, list.counterKey, list.type == '' and list.packedKey or nil }) do
    call('UNLINK', key)
  end
  if list.entry then
    list.entry = nil
    packed.save(list)
  end
  return 0
end)
return failureIn(dropped) or counts
