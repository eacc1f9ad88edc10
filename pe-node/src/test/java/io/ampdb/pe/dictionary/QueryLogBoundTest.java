package io.ampdb.pe.dictionary;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.model.QueryBands;
import io.ampdb.common.model.dictionary.PeView;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.ValueRows;
import io.ampdb.pe.plan.SessionSettings;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryLogBoundTest {
    @Test
    void keepsTheLatestEntriesUnderTheirFirstNumbers() {
        QueryLog log = new QueryLog();
        SessionSettings settings = new SessionSettings("dbc", "work", false, false);
        for (int i = 0; i < QueryLog.MAX_ENTRIES + 25; i++) {
            log.add(new QueryLog.Entry(
                    settings, 1, "SELECT 1", "SELECT", 0, 0, 0, 1, 1, List.of(), new QueryBands("", ""), false, null));
        }
        ValueRows rows = new ValueRows(PeView.QUERY_LOG.types());
        log.addRequests(_ -> true, true, rows);

        assertThat(rows.rows().rowCount()).isEqualTo(QueryLog.MAX_ENTRIES);
        assertThat(((LongVector) rows.rows().column(0)).values()[0]).isEqualTo(26);
    }
}
