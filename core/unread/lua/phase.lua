-- Gives the phase of the move into a fleet. Changes nothing.
--
-- KEYS[1] is "ur:fleet", and ARGV[1] that fleet's settings as it announces them, with "shards".
-- Reply: the time at which the phase was published, the phase, and for each shard the number of the old fleet's shard
-- whose lists it shares or 0, between commas. It is empty if this shard knows of no such move.

--#include lib/fields.lua

local ours = fieldsIn(ARGV[1])
local record = nearestRecord(KEYS[1], ours)
if not record or layoutDistance(ours, record) > 0 or not record.phase then
  return {}
end
return { tonumber(record.published), record.phase, record.shares or '' }
