-- Gives all of a user's unread counts. Changes nothing.
--
-- Per list: its type; or, as the user's last, "" for every other type in the user's key.
-- Reply: type, count, type, count and so on, without the empty lists. If one list cannot be read, it is its error.
-- If the call has the lists of several users, one user after another, the reply has one such element for each.

--#include short/counts.lua

if firstKind then
  local sound, users = pcall(countEachUser)
  if sound and users then
    return users[2] and users or users[1]
  end
end

--#include lib/list.lua

local found = eachList(1, function(list)
  load(list)
  local counts = {}
  for _, one in ipairs(list.type == '' and entriesBeside(list) or { list }) do
    counts[#counts + 1] = { one.type, countOf(one) }
  end
  return counts
end)

local users, userKey, seen = { found.err and found or {} }, KEYS[packedSlot], {}
for i, counts in ipairs(found) do
  local key = KEYS[(i - 1) * #letters + (packedSlot or 0)]
  if packedSlot and key ~= userKey then
    users[#users + 1], userKey, seen = {}, key, {}
  end
  local reply = users[#users]
  users[#users] = not reply.err and counts.err and counts or reply
  for _, pair in ipairs(reply.err and {} or counts) do
    if pair[2] > 0 and not seen[pair[1]] then
      reply[#reply + 1], reply[#reply + 2] = pair[1], pair[2]
    end
    seen[pair[1]] = true
  end
end
return users[2] and users or users[1]
