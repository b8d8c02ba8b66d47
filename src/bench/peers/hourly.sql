SET preserve_insertion_order = false;
COPY (
  SELECT STATION, listed_name, weather.* EXCLUDE (STATION)
  FROM read_csv('weather', all_varchar = true) AS weather
  LEFT JOIN (
    SELECT USAF || WBAN AS STATION, "STATION NAME" AS listed_name FROM read_csv('stations', all_varchar = true)
  ) USING (STATION)
) TO 'out' (FORMAT csv, DELIMITER '\t', QUOTE '', HEADER false, PER_THREAD_OUTPUT);
