-- Renews or withdraws a writer's announcement. Works on a full server, where operators need it most.
--
-- KEYS[1] the set of announcements. ARGV[1] the writer's last one or "", ARGV[2] the fields of its new one or "" to
-- withdraw, ARGV[3] how long that lasts in milliseconds. A member is "1", the time at which it ends and the fields,
-- with a space between them. Reply: the new member, or nil.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- A first write that cannot grow memory lets the others through.
redis.call('SREM', KEYS[1], ARGV[1])
for _, member in ipairs(redis.call('SRANDMEMBER', KEYS[1], 8)) do
  if tonumber(string.match(member, '^%d+ (%d+) ') or 0) < now then
    redis.call('SREM', KEYS[1], member)
  end
end
if ARGV[2] == '' then
  return false
end
local member = string.format('1 %d %s', now + ARGV[3], ARGV[2])
redis.call('SADD', KEYS[1], member)
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return member
