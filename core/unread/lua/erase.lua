-- Removes lists with all that their user has beside them: every packed or timed list, every marker, and the pin. Works
-- on a full server, and on keys that cannot be read.
--
-- It takes the five keys of each list, and ignores its arguments. Reply per list: how many keys were removed.

local removed = {}
for last = 5, #KEYS, 5 do
  removed[last / 5] = redis.call('UNLINK', unpack(KEYS, last - 4, last))
end
return removed
