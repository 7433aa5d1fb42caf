-- CreateEnum
CREATE TYPE "RateOrigin" AS ENUM ('admin', 'aws');

-- CreateTable
CREATE TABLE "Bill" (
    "revisionId" TEXT NOT NULL,
    "items" JSONB NOT NULL,

    CONSTRAINT "Bill_pkey" PRIMARY KEY ("revisionId")
);

-- CreateTable
CREATE TABLE "Rate" (
    "region" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "origin" "RateOrigin" NOT NULL,
    "price" DOUBLE PRECISION NOT NULL,
    "source" TEXT NOT NULL,
    "asOf" DATE NOT NULL,

    CONSTRAINT "Rate_pkey" PRIMARY KEY ("region","key","origin")
);

-- CreateTable
CREATE TABLE "RateEdition" (
    "id" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,

    CONSTRAINT "RateEdition_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Span" (
    "id" BIGSERIAL NOT NULL,
    "environmentId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "targetId" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "revisionId" TEXT NOT NULL,
    "blueprint" TEXT NOT NULL,
    "blueprintTags" TEXT[],
    "teamIds" TEXT[],
    "teamNames" TEXT[],
    "tagged" JSONB NOT NULL DEFAULT '[]',
    "asleep" BOOLEAN NOT NULL,
    "hourly" DOUBLE PRECISION NOT NULL,
    "committed" DOUBLE PRECISION NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "edition" INTEGER,
    "startsAt" TIMESTAMPTZ(3) NOT NULL,
    "endsAt" TIMESTAMPTZ(3),

    CONSTRAINT "Span_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Span_environmentId_idx" ON "Span"("environmentId");

-- CreateIndex
CREATE INDEX "Span_endsAt_idx" ON "Span"("endsAt");

-- CreateIndex
CREATE INDEX "Span_edition_idx" ON "Span"("edition");

CREATE UNIQUE INDEX "Span_open" ON "Span"("environmentId") WHERE "endsAt" IS NULL;

-- Earlier environments get their spans from their jobs. They are unpriced until a worker has
-- evaluated their templates.
WITH turns AS (
  SELECT "environmentId", number, "createdAt" AS at, 'awake' AS state
  FROM "Job" WHERE kind::text IN ('launch', 'adopt', 'wake')
  UNION ALL
  SELECT "environmentId", number, "finishedAt", CASE kind::text WHEN 'sleep' THEN 'asleep' ELSE 'gone' END
  FROM "Job" j
  WHERE "finishedAt" IS NOT NULL AND (
    kind::text IN ('sleep', 'teardown') AND status = 'succeeded'
    OR kind = 'launch' AND status IN ('failed', 'cancelled') AND rollback AND NOT EXISTS (
      SELECT FROM "Stack" s
      WHERE s."environmentId" = j."environmentId" AND s."createdAt" <= j."finishedAt"
        AND s."goneAt" IS NULL AND s.status NOT IN ('ROLLBACK_COMPLETE', 'DELETE_COMPLETE')))
), stretches AS (
  SELECT *, lead(at) OVER (PARTITION BY "environmentId" ORDER BY at, number, state DESC) AS until
  FROM turns
)
INSERT INTO "Span" ("environmentId", name, "ownerId", "targetId", simulated, "revisionId",
  blueprint, "blueprintTags", "teamIds", "teamNames", asleep, hourly, committed, unpriced, status,
  "startsAt", "endsAt")
SELECT e.id, e.name, e."ownerId", t.id, t.simulated, r.id, b.slug, v.tags,
  coalesce(teams.ids, '{}'), coalesce(teams.names, '{}'), state = 'asleep', 0, 0, 1, '',
  at, coalesce(until, CASE WHEN e.status = 'deleted' THEN greatest(at, e."updatedAt") END)
FROM stretches
JOIN "Environment" e ON e.id = "environmentId"
JOIN "Target" t ON t.id = e."targetId"
JOIN "Revision" r ON r.id = e."desiredRevisionId"
JOIN "BlueprintVersion" v ON v.id = r."versionId"
JOIN "Blueprint" b ON b.id = v."blueprintId"
LEFT JOIN (
  SELECT "principalId", array_agg(id ORDER BY id COLLATE "C") AS ids,
    array_agg(name ORDER BY id COLLATE "C") AS names
  FROM "Membership" JOIN "Team" ON id = "teamId" GROUP BY 1
) teams ON teams."principalId" = e."ownerId"
WHERE state <> 'gone';
