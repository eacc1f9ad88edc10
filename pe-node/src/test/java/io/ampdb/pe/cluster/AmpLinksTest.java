package io.ampdb.pe.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.Member;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.pe.catalog.Founding;
import io.ampdb.proto.cluster.Verdict;
import io.ampdb.proto.session.Failure;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A start from an outdated directory was refused at version 7, when the start before it was not marked down yet. */
class AmpLinksTest {
    private static final Catalog FOUNDED = Founding.newCluster(2, "password").catalog();
    private static final Member EARLIER = start(1);
    private static final Member OUTDATED = start(2);
    private static final Verdict REFUSAL = Verdict.newBuilder()
            .setVersion(7)
            .setFailure(Failure.newBuilder().setCode(ErrorCode.NODE_UNAVAILABLE.number()))
            .build();

    @Test
    void itWaitsWhileTheEarlierStartIsOutOfTouch() {
        assertThat(mayYetBeAdmitted(listing(EARLIER, 7), OUTDATED)).isTrue();
    }

    @Test
    void itIsRefusedWhileTheEarlierStartRuns() {
        assertThat(mayYetBeAdmitted(listing(EARLIER, 7), OUTDATED, EARLIER)).isFalse();
    }

    @Test
    void itIsNotRefusedOnceAnotherPeHasHadItAdmitted() {
        assertThat(mayYetBeAdmitted(listing(OUTDATED, 9), OUTDATED)).isTrue();
    }

    private static boolean mayYetBeAdmitted(Catalog catalog, Member... inTouch) {
        Roster roster = new Roster();
        for (Member member : inTouch) {
            var _ = roster.enter(member.token());
        }
        return AmpLinks.mayYetBeAdmitted(OUTDATED, REFUSAL, catalog, roster);
    }

    private static Catalog listing(Member member, long version) {
        return FOUNDED.withMembers(version, List.of(member.admitted(member.number(), version)));
    }

    private static Member start(long token) {
        return Member.starting(Member.Role.AMP, 1, token, List.of(), Path.of("amp-1"));
    }
}
