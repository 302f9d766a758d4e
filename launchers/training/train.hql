-- Touches the common paths, so that their classes are in the start-up archive.
CREATE TABLE visits (id BIGINT, area STRING, day DATE, paid DECIMAL(9,2), hours DOUBLE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH 'visits.csv' INTO TABLE visits;
CREATE TABLE by_area (id BIGINT, paid DECIMAL(9,2)) PARTITIONED BY (area STRING) STORED AS PARQUET;
INSERT OVERWRITE TABLE by_area PARTITION (area) SELECT id, paid, area FROM visits;
SELECT v.area, count(*), sum(v.paid * (1 - a.paid)), avg(v.hours), max(v.day)
FROM visits v JOIN by_area a ON v.id = a.id
WHERE v.day <= '2024-03-02' AND a.area LIKE '%th'
GROUP BY v.area ORDER BY v.area;
SET hive.auto.convert.join=false;
SELECT v.id, a.paid FROM visits v LEFT JOIN by_area a ON v.id = a.id ORDER BY a.paid DESC LIMIT 2;
WITH ranked AS (SELECT id, area, paid, rank() OVER (PARTITION BY area ORDER BY paid) AS place FROM by_area)
SELECT area, count(DISTINCT place), round(avg(CASE WHEN id BETWEEN 1 AND 2 THEN paid END), 1) FROM ranked r
WHERE paid > (SELECT min(paid) FROM ranked) AND area IN ('north', 'south')
  AND EXISTS (SELECT 1 FROM visits v WHERE v.id = r.id AND v.day > DATE '2024-01-01' + INTERVAL '1' DAY)
GROUP BY ROLLUP (area)
UNION ALL SELECT substr(word, 1, 2), id, paid FROM visits LATERAL VIEW explode(split(area, 'o')) words AS word;
CREATE TABLE packed STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='SNAPPY') AS SELECT * FROM visits;
CREATE TABLE striped STORED AS ORC AS SELECT * FROM packed;
SELECT max(get_json_object(concat('{"id":', id, '}'), '$.id')) FROM striped;
