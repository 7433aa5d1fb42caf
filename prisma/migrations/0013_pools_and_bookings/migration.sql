-- CreateEnum
CREATE TYPE "Departure" AS ENUM ('claimed', 'failed', 'unhealthy', 'old', 'outdated', 'surplus', 'taken');

-- AlterEnum
ALTER TYPE "NoticeKind" ADD VALUE 'late';

-- CreateTable
CREATE TABLE "Booking" (
    "environmentId" TEXT NOT NULL,
    "revisionId" TEXT NOT NULL,
    "readyBy" TIMESTAMPTZ(3) NOT NULL,
    "startsAt" TIMESTAMPTZ(3) NOT NULL,
    "timeZone" TEXT NOT NULL,
    "timeOfDay" TEXT NOT NULL,
    "days" TEXT[],
    "note" TEXT,
    "terms" JSONB NOT NULL,
    "approvedRules" TEXT[],
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "lostDays" INTEGER NOT NULL DEFAULT 0,
    "slotAt" TIMESTAMPTZ(3) NOT NULL,
    "risk" TEXT,
    "readyAt" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Booking_pkey" PRIMARY KEY ("environmentId")
);

-- CreateTable
CREATE TABLE "Pool" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "blueprint" TEXT NOT NULL,
    "targetId" TEXT NOT NULL,
    "preset" TEXT,
    "inputs" JSONB NOT NULL,
    "size" INTEGER NOT NULL,
    "maxAge" INTEGER NOT NULL,
    "hours" JSONB,
    "isOpen" BOOLEAN NOT NULL DEFAULT true,
    "turnsAt" TIMESTAMPTZ(3),
    "versionId" TEXT,
    "key" TEXT,
    "values" JSONB NOT NULL DEFAULT '{}',
    "coldMs" INTEGER NOT NULL DEFAULT 0,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "failedAt" TIMESTAMPTZ(3),
    "pausedUntil" TIMESTAMPTZ(3),
    "awaitsCheck" BOOLEAN NOT NULL DEFAULT false,
    "problem" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pool_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PoolMember" (
    "environmentId" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "checkAt" TIMESTAMPTZ(3),
    "leftAt" TIMESTAMPTZ(3),
    "departure" "Departure",

    CONSTRAINT "PoolMember_pkey" PRIMARY KEY ("environmentId")
);

-- CreateTable
CREATE TABLE "PoolDemand" (
    "id" BIGSERIAL NOT NULL,
    "poolId" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "savedMs" INTEGER,

    CONSTRAINT "PoolDemand_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Booking_dueAt_idx" ON "Booking"("dueAt");

-- CreateIndex
CREATE INDEX "Booking_readyBy_idx" ON "Booking"("readyBy");

-- CreateIndex
CREATE UNIQUE INDEX "Pool_name_key" ON "Pool"("name");

-- CreateIndex
CREATE INDEX "Pool_blueprint_targetId_idx" ON "Pool"("blueprint", "targetId");

-- CreateIndex
CREATE INDEX "PoolMember_poolId_leftAt_idx" ON "PoolMember"("poolId", "leftAt");

-- CreateIndex
CREATE INDEX "PoolMember_checkAt_idx" ON "PoolMember"("checkAt");

-- CreateIndex
CREATE INDEX "PoolDemand_poolId_at_idx" ON "PoolDemand"("poolId", "at");

-- AddForeignKey
ALTER TABLE "Booking" ADD CONSTRAINT "Booking_environmentId_fkey" FOREIGN KEY ("environmentId") REFERENCES "Environment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pool" ADD CONSTRAINT "Pool_targetId_fkey" FOREIGN KEY ("targetId") REFERENCES "Target"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PoolMember" ADD CONSTRAINT "PoolMember_environmentId_fkey" FOREIGN KEY ("environmentId") REFERENCES "Environment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PoolMember" ADD CONSTRAINT "PoolMember_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PoolDemand" ADD CONSTRAINT "PoolDemand_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;
