package io.ampdb.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.tests.cluster.TestCluster;
import io.ampdb.tests.write.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** After many reads in a row, the PE keeps the session's plan and the caller runs the driver's loop. Neither may show. */
class RepeatedReadsTest extends WithShop {
    private static final int MANY = 50;

    @Test
    void theSameTextFollowsTheSessionsDatabaseAndTheTablesDefinition() throws SQLException {
        cluster.execute("CREATE TABLE customer (id INTEGER, name VARCHAR(9)) PRIMARY INDEX (id)");
        cluster.execute("INSERT INTO customer VALUES (1, 'Other')");
        PreparedStatement read = connection.prepareStatement("SELECT name FROM customer WHERE id = ?");
        read.setInt(1, 1);
        assertAlwaysGives(read, "Other");

        cluster.execute("DROP TABLE customer");
        cluster.execute("CREATE VIEW customer AS SELECT id, email AS name FROM shop.customer");
        assertAlwaysGives(read, "ada@example.org");

        connection.setSchema("shop");
        assertAlwaysGives(read, "Ada");

        read.setString(1, "2");
        assertAlwaysGives(read, "Zoë");
    }

    @Test
    void aRevokedRightStopsTheNextRead() throws SQLException {
        cluster.execute("CREATE TABLE secret (id INTEGER, name VARCHAR(9)) PRIMARY INDEX (id)");
        cluster.execute("INSERT INTO secret VALUES (1, 'plans')");
        cluster.execute("GRANT SELECT ON secret TO clerk");
        String url = cluster.url() + "/" + connection.getSchema();
        try (Connection clerk = DriverManager.getConnection(url, "clerk", TestCluster.PASSWORD)) {
            PreparedStatement read = clerk.prepareStatement("SELECT name FROM secret WHERE id = ?");
            read.setInt(1, 1);
            assertAlwaysGives(read, "plans");

            cluster.execute("REVOKE SELECT ON secret FROM clerk");
            assertFails(read::executeQuery, "42000", "SELECT");
        }
    }

    @Test
    void aRequestThatMustWaitStillTimesOutAndTheNextIsAnswered() throws SQLException {
        cluster.execute("CREATE TABLE held (id INTEGER, name VARCHAR(9)) PRIMARY INDEX (id)");
        try (Connection holder = cluster.connect();
                Statement write = holder.createStatement()) {
            holder.setAutoCommit(false);
            write.execute("INSERT INTO held VALUES (1, 'late')");
            PreparedStatement read = connection.prepareStatement("SELECT name FROM held WHERE id = ?");
            read.setInt(1, 2);
            assertAlwaysGives(read);

            read.setInt(1, 1);
            read.setQueryTimeout(1);
            assertFails(read::executeQuery, "HYT00", "timeout of 1 s");

            holder.commit();
            assertThat(Sql.rows(connection, "SELECT name FROM held")).containsExactly("late");
        }
    }

    private static void assertAlwaysGives(PreparedStatement read, String... names) throws SQLException {
        for (int i = 0; i < MANY; i++) {
            assertThat(rows(read.executeQuery(), "name")).isEqualTo(List.of(names));
        }
    }
}
