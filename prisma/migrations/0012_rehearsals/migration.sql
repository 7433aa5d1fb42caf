-- CreateEnum
CREATE TYPE "RehearsalStatus" AS ENUM ('queued', 'launching', 'tearing_down', 'passed', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "RehearsalTrigger" AS ENUM ('publish', 'nightly', 'request');

-- CreateEnum
CREATE TYPE "RehearsalStage" AS ENUM ('start', 'launch', 'teardown');

-- CreateEnum
CREATE TYPE "RehearsalDeletion" AS ENUM ('clean', 'leaves', 'failed');

-- AlterTable
ALTER TABLE "Blueprint" ADD COLUMN     "heldVersionId" TEXT;

-- CreateTable
CREATE TABLE "RehearsalSettings" (
    "blueprintId" TEXT NOT NULL,
    "targetId" TEXT NOT NULL,
    "preset" TEXT,
    "inputs" JSONB NOT NULL,
    "onPublish" BOOLEAN NOT NULL,
    "required" BOOLEAN NOT NULL,
    "nightlyAt" TEXT,
    "timeZone" TEXT NOT NULL,
    "nextAt" TIMESTAMPTZ(3),

    CONSTRAINT "RehearsalSettings_pkey" PRIMARY KEY ("blueprintId")
);

-- CreateTable
CREATE TABLE "Rehearsal" (
    "id" TEXT NOT NULL,
    "blueprintId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "versionId" TEXT NOT NULL,
    "trigger" "RehearsalTrigger" NOT NULL,
    "requestedById" TEXT NOT NULL,
    "status" "RehearsalStatus" NOT NULL DEFAULT 'queued',
    "targetId" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "environmentId" TEXT,
    "note" TEXT,
    "isCancelled" BOOLEAN NOT NULL DEFAULT false,
    "launchMs" INTEGER,
    "probes" INTEGER NOT NULL DEFAULT 0,
    "failedAt" "RehearsalStage",
    "cause" JSONB,
    "output" TEXT,
    "deletion" "RehearsalDeletion",
    "leftovers" JSONB NOT NULL DEFAULT '[]',
    "dueAt" TIMESTAMPTZ(3) DEFAULT CURRENT_TIMESTAMP,
    "faults" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMPTZ(3),
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Rehearsal_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "RehearsalSettings_nextAt_idx" ON "RehearsalSettings"("nextAt");

-- CreateIndex
CREATE UNIQUE INDEX "Rehearsal_environmentId_key" ON "Rehearsal"("environmentId");

-- CreateIndex
CREATE INDEX "Rehearsal_versionId_number_idx" ON "Rehearsal"("versionId", "number");

-- CreateIndex
CREATE INDEX "Rehearsal_targetId_status_idx" ON "Rehearsal"("targetId", "status");

-- CreateIndex
CREATE INDEX "Rehearsal_dueAt_idx" ON "Rehearsal"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Rehearsal_blueprintId_number_key" ON "Rehearsal"("blueprintId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Blueprint_heldVersionId_key" ON "Blueprint"("heldVersionId");

-- AddForeignKey
ALTER TABLE "Blueprint" ADD CONSTRAINT "Blueprint_heldVersionId_fkey" FOREIGN KEY ("heldVersionId") REFERENCES "BlueprintVersion"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RehearsalSettings" ADD CONSTRAINT "RehearsalSettings_blueprintId_fkey" FOREIGN KEY ("blueprintId") REFERENCES "Blueprint"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rehearsal" ADD CONSTRAINT "Rehearsal_blueprintId_fkey" FOREIGN KEY ("blueprintId") REFERENCES "Blueprint"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rehearsal" ADD CONSTRAINT "Rehearsal_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "BlueprintVersion"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Prisma's schema cannot express this.
CREATE UNIQUE INDEX "Rehearsal_one_active" ON "Rehearsal" ("blueprintId") WHERE "status" IN ('launching', 'tearing_down');
