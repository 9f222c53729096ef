-- Gives all of a user's unread counts. Changes nothing.
--
-- Per list: its type; or, as the user's last, "" for every other type in the user's key.
-- Reply: type, count, type, count and so on, without the empty lists. If one list cannot be read, it is its error.
-- If the call has the lists of several users, one user after another, the reply has one such element for each. It is 0
-- for a user whom the call had no time for, and who must be asked for again. That is never the first.

--#include short/counts.lua

-- Each user's reply, or false if it is left to the general path; and the number of their last list.
local users, lastLists, someLeft = {}, {}, #KEYS == 0
do
  local KEYS, width, slot, from = KEYS, math.max(1, #letters), string.find(letters, 'p', 1, true), 1
  local lists = #KEYS / width
  local short = firstKind and #ARGV == SETTINGS + lists and lists % 1 == 0
  for to = 1, lists do
    if to + 1 > lists or (slot and KEYS[to * width + slot] ~= KEYS[(to - 1) * width + slot]) then
      local sound, reply = entriesLeft <= 0, 0
      if short and not sound then
        sound, reply = pcall(countUser, from, to)
      end
      users[#users + 1], lastLists[#users + 1], from = sound and reply or false, to, to + 1
      someLeft = someLeft or not (sound and reply)
    end
  end
end
if not someLeft then
  return users[2] and users or users[1]
end

--#include lib/list.lua

local owners, answered = {}, {}
for user, last in ipairs(lastLists) do
  for i = #owners + 1, last do
    owners[i], answered[i] = user, users[user] and {}
  end
end

local seen, begun = {}, {}
local outcomes = eachList(1, function(list)
  local user = owners[list.position]
  if not begun[user] then
    users[user], begun[user], seen = (user == 1 or entriesLeft > 0) and {} or 0, true, {}
  end
  local reply = users[user]
  if reply ~= 0 then
    load(list)
    for _, one in ipairs(list.type == '' and entriesBeside(list) or { list }) do
      local count = not seen[one.type] and countOf(one) or 0
      if count > 0 then
        reply[#reply + 1], reply[#reply + 2] = one.type, count
      end
      -- This path takes about five times as long.
      seen[one.type], entriesLeft = true, entriesLeft - (list.type == '' and 5 or 0)
    end
  end
  return {}
end, answered)

for i = #outcomes, 1, -1 do
  users[owners[i]] = outcomes[i].err and outcomes[i] or users[owners[i]]
end
return outcomes.err and outcomes or users[2] and users or users[1] or {}
