-- CreateEnum
CREATE TYPE "AuditOutcome" AS ENUM ('done', 'refused');

-- AlterEnum

ALTER TYPE "NoticeKind" ADD VALUE 'shared';
ALTER TYPE "NoticeKind" ADD VALUE 'approval';

-- AlterTable
ALTER TABLE "AuditEntry" ADD COLUMN     "address" TEXT,
ADD COLUMN     "outcome" "AuditOutcome" NOT NULL DEFAULT 'done',
ADD COLUMN     "tokenId" TEXT,
ADD COLUMN     "tokenName" TEXT,
ADD COLUMN     "words" tsvector;

-- CreateIndex
CREATE INDEX "AuditEntry_at_id_idx" ON "AuditEntry"("at", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_actorId_at_id_idx" ON "AuditEntry"("actorId", "at", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_tokenId_at_id_idx" ON "AuditEntry"("tokenId", "at", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_action_at_id_idx" ON "AuditEntry"("action", "at", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_outcome_at_id_idx" ON "AuditEntry"("outcome", "at", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_subjectId_at_id_idx" ON "AuditEntry"("subjectId", "at", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_words_idx" ON "AuditEntry" USING GIN ("words");

CREATE INDEX "AuditEntry_subject_name" ON "AuditEntry"(lower("subjectName"), "at", "id");

-- Punctuation parts words, so that a piece of an ARN or an address can be searched for.
CREATE FUNCTION audit_words(text) RETURNS tsvector LANGUAGE sql IMMUTABLE AS $$
  SELECT strip(to_tsvector('simple', regexp_replace(left($1, 50000), '\\[nrt]|[[:punct:]]', ' ', 'g')))
$$;

CREATE FUNCTION audit_fill_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.words := audit_words(concat_ws(' ',
    (SELECT name || ' ' || handle FROM "Principal" WHERE id = NEW."actorId"),
    NEW."tokenName", NEW.address, NEW.action, NEW."subjectId", NEW."subjectName", NEW.details));
  RETURN NEW;
END $$;

UPDATE "AuditEntry" entry SET words = audit_words(concat_ws(' ', name, handle, action, "subjectId", "subjectName", details))
FROM "Principal" actor WHERE actor.id = entry."actorId";

CREATE TRIGGER "AuditEntry_words" BEFORE INSERT ON "AuditEntry"
FOR EACH ROW EXECUTE FUNCTION audit_fill_words();

CREATE FUNCTION audit_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE insufficient_privilege USING MESSAGE = format('The audit log is append-only, so %s is refused.', TG_OP);
END $$;

CREATE TRIGGER "AuditEntry_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "AuditEntry"
FOR EACH STATEMENT EXECUTE FUNCTION audit_refuse_change();

-- Nobody who has chosen what reaches their inbox has chosen against the new kinds.
UPDATE "Principal" SET choices = jsonb_set(choices, '{inbox}', (choices -> 'inbox') || '["shared", "approval"]')
WHERE choices ? 'inbox';
