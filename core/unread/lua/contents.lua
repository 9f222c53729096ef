-- Gives what lists hold, for mirror.lua to write to another fleet. Changes nothing.
--
-- Per list: its type. Reply per list: {count, lifetime in ms or 0, size of its set, ids, filter, entry, length of a
-- packed entry's day or else 0}. Of a big set the ids are only `cap`. The filter ends with its geometry.

--#include lib/arguments.lua

-- A short path, for small sets with no other key beside them. It stops at the first list that is anything else.
local answered = {}
if letters == 'sbcpn' and #KEYS == 5 * (#ARGV - SETTINGS) then
  for i = 1, #KEYS / 5 do
    local key = KEYS[5 * i - 4]
    local ids = ARGV[SETTINGS + i] ~= '' and redis.pcall('SRANDMEMBER', key, '101') or {}
    if not ids[1] or ids[101] or call('EXISTS', KEYS[5 * i - 3], KEYS[5 * i - 2], KEYS[5 * i - 1]) > 0 then
      break
    end
    local ttl = call('PTTL', key)
    answered[i] = { #ids, ttl < 0 and 0 or math.max(ttl, 1), #ids, ids, '', '', 0 }
  end
  if #answered == #KEYS / 5 then
    return answered
  end
end

--#include lib/list.lua
--#include lib/image.lua

return eachList(1, function(list)
  load(list)
  local count, ttl, ids = countOf(list), lifetimeOf(list), {}
  if list.leftovers then
    ids = select(2, union(list))
    if list.scheme == schemes.timed then
      timed.absorb(list, ids, count - timed.total(list.entry), ttl)
    end
  elseif list.size then
    ids = list.size <= INLINE_MEMBERS and call('SMEMBERS', list.setKey) or idsToKeep(list)
  end
  local sound, filter = pcall(bloom.withGeometry, list)
  return { count, ttl or 0, not list.leftovers and list.size or 0, ids,
    sound and not list.entry and filter or '', list.entry and list.scheme.holder.encode(list.entry) or '',
    list.scheme == schemes.packed and list.dayLength or 0 }
end, answered)
