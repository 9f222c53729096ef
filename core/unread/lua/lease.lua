-- Takes, renews or returns the lease for bulk jobs. Works on a full server.
--
-- KEYS[1] the lease. ARGV[1] the taker's token, ARGV[2] words that name the taker, ARGV[3] its lifetime in
-- milliseconds, or 0 to return it. The value is "1", the token and the words, with a space between them.
-- Reply: nil if it is done, else {the holder's words, milliseconds left}.

local held, left = redis.pcall('GET', KEYS[1]), redis.call('PTTL', KEYS[1])
local token, holder = string.match(type(held) == 'string' and held or '', '^%d+ (%S+) (.*)$')
-- A holder gives it seconds to live at a time. One that would last for hours, or for ever, has none.
if token ~= ARGV[1] and left >= 0 and left <= 3600000 then
  return { holder or 'an unknown holder', left }
end
if ARGV[3] == '0' then
  redis.call('UNLINK', KEYS[1])
else
  -- A first write that cannot grow memory lets the second one through.
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
  redis.call('SET', KEYS[1], '1 ' .. ARGV[1] .. ' ' .. ARGV[2], 'PX', ARGV[3])
end
return false
