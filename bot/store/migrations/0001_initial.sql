-- Instants are Unix seconds and days are ISO dates.
-- Ids that buttons carry are AUTOINCREMENT, so an old button can never mean a newer row.

CREATE TABLE communities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    external_id TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    locale TEXT,                                  -- as the platform reports it
    language TEXT,                                -- as a teacher chose it
    zone TEXT NOT NULL DEFAULT 'UTC',
    channel TEXT,
    post_minute INTEGER NOT NULL DEFAULT 540,
    weekdays TEXT NOT NULL DEFAULT '0123456',     -- Monday is 0
    next_post_at REAL,
    failed_posts INTEGER NOT NULL DEFAULT 0,      -- in a row
    last_error TEXT,
    last_error_at REAL,
    teacher_role TEXT,
    teacher_ids TEXT NOT NULL DEFAULT '',         -- separated by spaces
    ping_role TEXT,
    pool_ids TEXT NOT NULL DEFAULT '',            -- the daily question's lessons; empty means all
    lessons_version INTEGER NOT NULL DEFAULT 0,
    removed_at REAL,
    UNIQUE (platform, external_id)
);
CREATE INDEX communities_by_next_post ON communities (next_post_at) WHERE next_post_at IS NOT NULL;
CREATE INDEX communities_removed ON communities (removed_at) WHERE removed_at IS NOT NULL;

-- A person's private settings, which follow them between communities.
CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    external_id TEXT NOT NULL,
    locale TEXT,
    language TEXT,
    profile_zone TEXT,
    zone TEXT,
    remind_minute INTEGER,                        -- NULL until they opt in
    remind_at REAL,
    latest_community_id INTEGER REFERENCES communities ON DELETE SET NULL,
    UNIQUE (platform, external_id)
);
CREATE INDEX users_by_reminder ON users (remind_at) WHERE remind_at IS NOT NULL;

-- A user within one community.
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    name TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    current_attempt_id INTEGER,                   -- where a typed reply goes
    UNIQUE (user_id, community_id)
);
CREATE INDEX learners_by_community ON learners (community_id);

CREATE TABLE lessons (
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    id TEXT NOT NULL,
    body TEXT NOT NULL,                           -- the validated lesson, as JSON
    uploaded_at REAL NOT NULL,
    pending TEXT,                                 -- a replacement that no teacher has confirmed yet
    PRIMARY KEY (community_id, id)
);

-- Each question as it stood when it was asked, so that editing a lesson changes no attempt.
CREATE TABLE definitions (
    digest TEXT NOT NULL,
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    body TEXT NOT NULL,
    PRIMARY KEY (community_id, digest)
);

-- One pass through a lesson's lab.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    number INTEGER NOT NULL,                      -- from 1
    score REAL NOT NULL DEFAULT 0,
    UNIQUE (learner_id, lesson, number)
);

-- One learner facing one variant of one question.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    mode TEXT NOT NULL CHECK (mode IN ('lab', 'daily', 'review', 'round')),
    occasion INTEGER NOT NULL,                    -- the run, daily or round question; or a count
    question TEXT NOT NULL,
    digest TEXT NOT NULL,
    variant TEXT NOT NULL,
    draft TEXT NOT NULL DEFAULT '',               -- the last text typed, to refill the form
    hinted INTEGER NOT NULL DEFAULT 0,
    replies INTEGER NOT NULL DEFAULT 0,
    tries_used INTEGER NOT NULL DEFAULT 0,        -- a free rewording is a reply but not a try
    first_credit REAL,
    score REAL NOT NULL DEFAULT 0,
    closed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (learner_id, mode, occasion, question)
);
CREATE INDEX attempts_shared ON attempts (mode, occasion) WHERE mode IN ('daily', 'round');

-- The log. `progress`, `streaks`, `activity` and `totals` can be worked out from it.
CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission TEXT NOT NULL,
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    overrides INTEGER,                            -- the answer that a teacher regraded
    at REAL NOT NULL,
    day TEXT NOT NULL,                            -- the community's date
    zone TEXT NOT NULL,                           -- the learner's zone
    reply TEXT NOT NULL,
    reading TEXT NOT NULL,
    feedback TEXT NOT NULL,
    mistake TEXT,
    credit REAL NOT NULL,
    worth REAL NOT NULL,                          -- the points that full credit would have earned
    xp INTEGER NOT NULL,
    practice_xp INTEGER NOT NULL,                 -- the part of xp that counts towards the cap
    lab_gain REAL NOT NULL,
    UNIQUE (learner_id, submission)
);
CREATE INDEX answers_by_attempt ON answers (attempt_id);
CREATE INDEX answers_by_practice ON answers (learner_id, day) WHERE practice_xp > 0;
CREATE TRIGGER answers_are_final BEFORE UPDATE ON answers
BEGIN
    SELECT RAISE(ABORT, 'the answer log is append-only');
END;

CREATE TABLE appeals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    answer_id INTEGER NOT NULL UNIQUE REFERENCES answers ON DELETE CASCADE,
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    note TEXT NOT NULL,
    made_at REAL NOT NULL,
    decided_at REAL,
    decided_by INTEGER REFERENCES learners ON DELETE SET NULL,
    comment TEXT NOT NULL DEFAULT ''
);
CREATE INDEX appeals_open ON appeals (community_id, id) WHERE decided_at IS NULL;

CREATE TABLE progress (
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    question TEXT NOT NULL,
    best REAL NOT NULL,                           -- in points
    mastery REAL NOT NULL,                        -- the latest attempt's share of the points
    memory TEXT NOT NULL,                         -- the FSRS card
    due_at REAL NOT NULL,
    PRIMARY KEY (learner_id, question)
) WITHOUT ROWID;

CREATE TABLE streaks (
    learner_id INTEGER PRIMARY KEY REFERENCES learners ON DELETE CASCADE,
    length INTEGER NOT NULL,
    longest INTEGER NOT NULL,
    freezes INTEGER NOT NULL,
    counted_at REAL NOT NULL,
    zone TEXT NOT NULL
);

CREATE TABLE activity (
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    day TEXT NOT NULL,                            -- the learner's date
    answers INTEGER NOT NULL,
    PRIMARY KEY (learner_id, day)
) WITHOUT ROWID;

-- One row a learner and board. `hidden` is repeated here so that ranking reads only the index.
CREATE TABLE totals (
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    board TEXT NOT NULL,                          -- such as xp/all, lab/2027-03 or streak/2027-W09
    community_id INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    value REAL NOT NULL,
    expires_at REAL,                              -- when a streak lapses
    PRIMARY KEY (learner_id, board)
) WITHOUT ROWID;
CREATE INDEX totals_ranked ON totals (community_id, board, hidden, value DESC, learner_id, expires_at);

CREATE TABLE dailies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    day TEXT NOT NULL,
    cycle INTEGER NOT NULL,                       -- how often the pool has been used up
    question TEXT NOT NULL,
    digest TEXT NOT NULL,
    variant TEXT NOT NULL,
    posted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (community_id, day)
);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    language TEXT NOT NULL,
    seconds INTEGER NOT NULL,
    length INTEGER NOT NULL,
    position INTEGER NOT NULL DEFAULT 0,          -- of the latest question asked, from 1
    asking INTEGER NOT NULL DEFAULT 0,
    due_at REAL,                                  -- of its next step; NULL once it is over
    ended_at REAL
);
CREATE INDEX rounds_by_end ON rounds (community_id, ended_at);
CREATE UNIQUE INDEX rounds_running ON rounds (community_id, channel) WHERE due_at IS NOT NULL;

CREATE TABLE round_questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    position INTEGER NOT NULL,
    question TEXT NOT NULL,
    digest TEXT NOT NULL,
    variant TEXT NOT NULL,
    asked_at REAL,
    UNIQUE (round_id, position)
);

-- Messages that the bot sends unasked. A row is written with its cause, and deleted once sent.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    purpose TEXT NOT NULL CHECK (purpose IN ('daily', 'round', 'reminder', 'appeal')),
    kind TEXT NOT NULL CHECK (kind IN ('channel', 'user')),
    recipient TEXT NOT NULL,
    card TEXT NOT NULL,
    due_at REAL NOT NULL,
    expires_at REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    sending_since REAL
);
CREATE INDEX outbox_by_destination ON outbox (community_id, kind, recipient);

-- What a button stands for when that does not fit in its id, such as a simulation's settings.
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    body TEXT NOT NULL,
    UNIQUE (learner_id, body)
);
