-- A query of each common shape. Training runs them several times, with a different number for each #.

SELECT name, sold, SUM(amount), SUM(amount * (1 - units / 100.00)), AVG(amount), MIN(units), COUNT(*)
FROM sale WHERE sold <= DATE '2024-03-20' - INTERVAL '#' DAY GROUP BY 1, 2 ORDER BY 1, 2;

SELECT SUM(amount * units) FROM sale
WHERE sold >= DATE '2024-03-11' AND sold < DATE '2024-03-11' + INTERVAL '1' MONTH AND amount BETWEEN 2# AND 40.5;

SELECT town, EXTRACT(YEAR FROM sold) AS sale_year, SUM(CASE WHEN kind = 'kind #' THEN amount ELSE 0 END) / SUM(amount)
FROM sale, buyer, shop
WHERE sale.buyer_id = buyer.id AND buyer.shop_id = shop.id AND town <> 'town #' AND buyer.name LIKE '%1%'
GROUP BY town, sale_year ORDER BY 3 DESC, town;

SELECT buyer.id, buyer.name, town, SUM(sale.amount) AS spent
FROM sale JOIN buyer ON buyer_id = buyer.id JOIN shop ON shop_id = shop.id JOIN refund ON refund.id = sale.id
WHERE (kind IN ('kind 1', 'kind #') AND units < 5) OR (kind = 'kind 7' AND reason LIKE 'name 1%')
GROUP BY 1, 2, 3 HAVING SUM(sale.amount) > # ORDER BY spent DESC LIMIT 10;

SELECT visits, COUNT(*)
FROM (
    SELECT buyer.id, COUNT(sale.id) AS visits
    FROM buyer LEFT JOIN sale ON buyer_id = buyer.id AND note NOT LIKE '%#%7%' GROUP BY 1) AS counted
GROUP BY 1 ORDER BY 2 DESC, 1;

SELECT sale.name, COUNT(*) FROM sale
WHERE EXISTS (SELECT * FROM refund WHERE refund.id = sale.id AND refund.amount <> sale.amount + #)
    AND NOT EXISTS (SELECT * FROM buyer WHERE buyer.id = sale.buyer_id AND shop_id < units)
GROUP BY 1 ORDER BY 1;

SELECT SUM(amount) / 7.0 FROM sale AS one JOIN buyer ON buyer_id = buyer.id
WHERE shop_id = # AND units < (SELECT 0.5 * AVG(units) FROM sale WHERE buyer_id = buyer.id);

SELECT kind, SUBSTRING(name FROM 1 FOR 7), COUNT(DISTINCT shop_id) FROM buyer
WHERE id NOT IN (SELECT buyer_id FROM sale WHERE note LIKE '%#123%')
    AND id IN (SELECT buyer_id FROM sale GROUP BY buyer_id HAVING SUM(units) > 1#)
GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2;

WITH totals AS (SELECT id, SUM(amount) AS total FROM sale WHERE units > # GROUP BY id)
SELECT TOP 5 reason, total FROM totals, refund
WHERE totals.id = refund.id AND total = (SELECT MAX(total) FROM totals) ORDER BY reason;

SELECT name, sold, RANK() OVER (PARTITION BY name ORDER BY amount DESC, id) AS place,
    SUM(amount) OVER (PARTITION BY name ORDER BY amount DESC, id ROWS UNBOUNDED PRECEDING)
FROM sale WHERE units = # QUALIFY place < 3;

SELECT UPPER(town), COALESCE(id, #) FROM shop UNION SELECT TRIM(kind) || '!', CAST(shop_id AS INTEGER) FROM buyer;

-- Later rounds thus read tables that have changed.
UPDATE sale SET amount = amount + 1 WHERE id MOD 400 = #;
DELETE FROM refund WHERE id MOD 400 = # AND id IN (SELECT id FROM sale WHERE units < 9);
INSERT INTO refund SELECT -id, name, amount FROM sale WHERE id MOD 400 = #;
UPDATE buyer FROM shop SET kind = town WHERE shop_id = shop.id AND buyer.id MOD 200 = #;
