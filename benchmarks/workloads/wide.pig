-- Functions that are called by class, through Pig's interface for users' code.

-- == pig-udf
DEFINE Encode InvokeForString('java.net.URLEncoder.encode', 'String String');
called = FOREACH lineitem GENERATE l_returnflag, Encode(l_comment, 'UTF-8') AS encoded,
  org.apache.pig.builtin.UCFIRST(l_shipmode) AS mode;
result = FOREACH (GROUP called BY l_returnflag) GENERATE group, MAX(called.encoded), MIN(called.mode);
