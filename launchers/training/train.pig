-- Touches the common paths, so that their classes are in the start-up archive.
visits = LOAD 'visits.csv' USING PigStorage(',')
    AS (id:long, area:chararray, day:chararray, paid:double, hours:float);
early = FILTER visits BY day <= '2024-03-02' AND paid > 1;
costs = FOREACH early GENERATE id AS visit, paid * (1 - hours) AS cost;
joined = JOIN visits BY id, costs BY visit;
areas = GROUP joined BY (area, day);
totals = FOREACH areas GENERATE FLATTEN(group), COUNT(joined), SUM(joined.cost) AS cost, AVG(joined.paid);
ranked = ORDER totals BY cost DESC;
best = LIMIT ranked 2;
DUMP best;
STORE ranked INTO 'ranked';
lines = LOAD 'visits.csv' USING org.apache.pig.piggybank.storage.CSVLoader() AS (id, area);
words = FOREACH lines GENERATE id, FLATTEN(TOKENIZE(UCFIRST(area))) AS word;
kinds = FOREACH (GROUP words BY word) {
  ids = DISTINCT words.id;
  GENERATE group, COUNT(ids);
};
DUMP kinds;
