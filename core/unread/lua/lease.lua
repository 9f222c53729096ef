-- Takes, renews or returns the lease for bulk jobs. Works on a full server.
--
-- KEYS[1] the lease. ARGV[1] the taker's token, ARGV[2] words that name the taker, ARGV[3] its lifetime in
-- milliseconds, or 0 to return it. The value is "1", the token and the words, with a space between them.
-- Reply: nil if it is done, else {the holder's words, milliseconds left}.

local held = redis.call('GET', KEYS[1])
local token, holder = string.match(held or '', '^%d+ (%S+) (.*)$')
if held and token ~= ARGV[1] then
  return { holder or 'an unknown holder', redis.call('PTTL', KEYS[1]) }
end
if ARGV[3] == '0' then
  redis.call('UNLINK', KEYS[1])
else
  -- A first write that cannot grow memory lets the second one through.
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
  redis.call('SET', KEYS[1], '1 ' .. ARGV[1] .. ' ' .. ARGV[2], 'PX', ARGV[3])
end
return false
