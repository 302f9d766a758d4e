-- Work of other kinds than TPC-H's.

-- == make lineitem-orc
INSERT OVERWRITE DIRECTORY '@DATA@/lineitem-orc' USING orc OPTIONS (compression 'snappy') SELECT * FROM lineitem;

-- == make orders-json
INSERT OVERWRITE DIRECTORY '@DATA@/orders-json' USING json SELECT * FROM orders;

-- == make thousand-parquet
INSERT OVERWRITE DIRECTORY '@DATA@/thousand-parquet' USING parquet
SELECT @EACH[c_custkey * # % 9973 AS c#] FROM customer;

-- == make thousand-text
INSERT OVERWRITE DIRECTORY '@DATA@/thousand-text' USING csv
SELECT @EACH[c_custkey * # % 9973 AS c#] FROM customer;

-- == orc
CREATE EXTERNAL TABLE IF NOT EXISTS items (l_orderkey BIGINT, l_partkey BIGINT, l_suppkey BIGINT, l_linenumber INT,
  l_quantity DOUBLE, l_extendedprice DOUBLE, l_discount DOUBLE, l_tax DOUBLE, l_returnflag STRING, l_linestatus STRING,
  l_shipdate STRING, l_commitdate STRING, l_receiptdate STRING, l_shipinstruct STRING, l_shipmode STRING, l_comment STRING)
STORED AS ORC LOCATION '@DATA@/lineitem-orc';
SELECT l_shipmode, l_shipinstruct, sum(l_extendedprice * l_tax), max(l_comment), max(l_partkey) FROM items
WHERE l_commitdate < l_receiptdate GROUP BY l_shipmode, l_shipinstruct;

-- == orc spark-sql
SELECT l_shipmode, l_shipinstruct, sum(l_extendedprice * l_tax), max(l_comment), max(l_partkey) FROM orc.`@DATA@/lineitem-orc`
WHERE l_commitdate < l_receiptdate GROUP BY l_shipmode, l_shipinstruct;

-- == json
CREATE EXTERNAL TABLE IF NOT EXISTS placed (o_orderkey BIGINT, o_custkey BIGINT, o_orderstatus STRING, o_totalprice DOUBLE,
  o_orderdate STRING, o_orderpriority STRING, o_clerk STRING, o_shippriority INT, o_comment STRING)
ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe' LOCATION '@DATA@/orders-json';
SELECT o_clerk, sum(o_totalprice), max(o_custkey), min(o_orderdate) FROM placed GROUP BY o_clerk;

-- == json spark-sql
CREATE TEMPORARY VIEW placed (o_custkey BIGINT, o_totalprice DOUBLE, o_orderdate STRING, o_clerk STRING)
USING json OPTIONS (path '@DATA@/orders-json');
SELECT o_clerk, sum(o_totalprice), max(o_custkey), min(o_orderdate) FROM placed GROUP BY o_clerk;

-- == windows
SELECT place % 10, sum(running), sum(gap), max(recent)
FROM (
  SELECT rank() OVER w AS place, sum(l_quantity) OVER w AS running, l_orderkey - lag(l_orderkey) OVER w AS gap,
    avg(l_extendedprice) OVER (PARTITION BY l_suppkey ORDER BY l_orderkey, l_linenumber
      ROWS BETWEEN 6 PRECEDING AND CURRENT ROW) AS recent
  FROM lineitem WINDOW w AS (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber)) ranked
GROUP BY place % 10;

-- == strings
SELECT upper(substr(trim(l_comment), 1, 1)), sum(length(regexp_replace(l_comment, '[aeiou]+', ''))), sum(instr(l_comment, 'the')),
  max(concat_ws('-', lower(l_shipmode), lpad(CAST(l_partkey AS STRING), 8, '0'), reverse(l_shipinstruct))),
  min(md5(l_comment)), sum(size(split(l_comment, ' '))), max(translate(initcap(l_shipinstruct), 'eo', '30'))
FROM lineitem GROUP BY upper(substr(trim(l_comment), 1, 1));

-- == dates
SELECT date_format(l_shipdate, 'yyyy-MM'), sum(datediff(l_receiptdate, l_shipdate)), max(next_day(l_commitdate, 'MO')),
  min(last_day(l_receiptdate)), sum(weekofyear(l_commitdate)), max(unix_timestamp(l_receiptdate, 'yyyy-MM-dd')),
  max(from_unixtime(l_orderkey * 100)), sum(year(date_add(l_shipdate, l_linenumber)))
FROM lineitem GROUP BY date_format(l_shipdate, 'yyyy-MM');

-- == wide-parquet
CREATE EXTERNAL TABLE IF NOT EXISTS thousand (@EACH[c# BIGINT]) STORED AS PARQUET LOCATION '@DATA@/thousand-parquet';
SELECT @EACH[sum(c#)] FROM thousand;

-- == wide-parquet spark-sql
SELECT @EACH[sum(c#)] FROM parquet.`@DATA@/thousand-parquet`;

-- == wide-text
CREATE EXTERNAL TABLE IF NOT EXISTS thousand_text (@EACH[c# BIGINT])
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '@DATA@/thousand-text';
DROP TABLE IF EXISTS copied;
CREATE TABLE copied STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='SNAPPY') AS SELECT * FROM thousand_text WHERE c7 > 5000;
SELECT count(*), sum(c1000) FROM copied;

-- == wide-text spark-sql
CREATE TEMPORARY VIEW thousand_text (@EACH[c# BIGINT]) USING csv OPTIONS (path '@DATA@/thousand-text');
CREATE TABLE copied USING parquet AS SELECT * FROM thousand_text WHERE c7 > 5000;
SELECT count(*), sum(c1000) FROM copied;

-- == hive-udf
CREATE TEMPORARY FUNCTION backwards AS 'org.apache.hadoop.hive.ql.udf.UDFReverse';
CREATE TEMPORARY FUNCTION sounds AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFSoundex';
SELECT l_returnflag, max(backwards(l_comment)), max(sounds(l_comment)) FROM lineitem GROUP BY l_returnflag;

-- == hive-udf spark-sql

